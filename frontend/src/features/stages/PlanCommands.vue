<script setup lang="ts">
import { Terminal } from '@lucide/vue'
import { computed } from 'vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import CodeBlock from '@/markdown/CodeBlock.vue'
import type { Plan } from './documents'
import NoticeBox from '@/components/NoticeBox.vue'

const props = defineProps<{ plan: Plan }>()
const { project } = useProject()
const checks = computed(() => {
  const { check_command: command, setup_command } = props.plan
  return command ? [{ command, setup_command }] : project.value.checks
})
</script>

<template>
  <NoticeBox v-if="checks.length" tone="info" :icon="Terminal" :title="t('stages.plan.commands')">
    <p>{{ plan.check_command ? t('stages.plan.proposedCommands') : t('stages.plan.projectCommands') }}</p>
    <dl v-for="(check, index) in checks" :key="index">
      <template v-if="check.setup_command">
        <dt>{{ t('stages.plan.setup') }}</dt>
        <dd><CodeBlock :code="check.setup_command" /></dd>
      </template>
      <dt>{{ t('stages.plan.check') }}</dt>
      <dd><CodeBlock :code="check.command" /></dd>
    </dl>
  </NoticeBox>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: center;
  gap: 6px 12px;
  margin: 0;
}
dd {
  margin: 0;
}
/* A command is approved whole, so none of it may hide beyond the edge. */
dd :deep(pre) {
  white-space: pre-wrap;
}
</style>
