<script setup lang="ts">
import { CircleCheck, CircleDashed } from '@lucide/vue'
import { computed } from 'vue'
import type { Schemas, Task } from '@/api/types'
import StatusBadge from '@/components/StatusBadge.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import MarkdownView from '@/markdown/MarkdownView.vue'

const props = defineProps<{ requirement: Schemas['RequirementView']; tasks: Task[] }>()
const { linkTo } = useProject()

const proven = computed(() => props.requirement.status === 'proven')
// A heading is already the card's title. Any other first line may hold criteria too.
const criteria = computed(() => props.requirement.text.replace(/^\s*#.*/, ''))
const own = computed(() => props.tasks.filter(({ key }) => props.requirement.tasks.includes(key)))
const passed = computed(() => props.requirement.tests.filter(({ status }) => status === 'passed').length)
</script>

<template>
  <section class="panel card" :aria-label="requirement.key">
    <div class="top row">
      <span class="mono muted">{{ requirement.key }}</span>
      <h2 class="grow">{{ requirement.title }}</h2>
      <ToneBadge :tone="proven ? 'success' : 'neutral'">
        <component :is="proven ? CircleCheck : CircleDashed" :size="12" />{{
          t(`requirements.enums.status.${requirement.status}`)
        }}
      </ToneBadge>
    </div>
    <div class="body">
      <MarkdownView class="criteria padded" compact :source="criteria" />
      <div class="evidence padded stack">
        <RouterLink v-for="task in own" :key="task.id" class="row" :to="linkTo('task', { taskId: task.id })">
          <StatusBadge icon-only :status="task.status" /><span class="mono muted">{{ task.key }}</span
          ><span class="truncate">{{ task.title }}</span>
        </RouterLink>
        <p v-if="!requirement.tasks.length" class="muted">{{ t('requirements.noTasks') }}</p>
        <details v-if="requirement.tests.length" :open="!proven">
          <summary>{{ t('requirements.tests', { passed, total: requirement.tests.length }) }}</summary>
          <div v-for="(test, index) in requirement.tests" :key="index" class="test">
            <div class="row">
              <ToneBadge v-if="test.status === 'skipped'">{{ t('requirements.skipped') }}</ToneBadge>
              <StatusBadge v-else icon-only :status="test.status" />
              <code>{{ test.name }}</code>
            </div>
            <pre v-if="test.message" class="muted" tabindex="0">{{ test.message }}</pre>
          </div>
        </details>
        <p v-else class="muted">{{ t('requirements.noTests', { key: requirement.key }) }}</p>
      </div>
    </div>
  </section>
</template>

<style scoped>
.card {
  overflow: hidden;
  overflow-wrap: anywhere;
}
.top {
  gap: 10px;
  padding: 10px 16px;
  border-bottom: 1px solid var(--border);
}
.mono {
  flex: none;
}
.body {
  display: flex;
  flex-wrap: wrap;
}
.criteria {
  flex: 3 1 380px;
}
.evidence {
  --gap: 6px;
  flex: 2 1 260px;
  min-width: 0;
  background: var(--subtle);
}
a {
  color: inherit;
}
a:hover {
  color: var(--accent);
}
summary {
  cursor: pointer;
}
.test {
  margin-top: 6px;
}
pre {
  max-height: 140px;
  margin: 2px 0 0 22px;
  overflow: auto;
  white-space: pre-wrap;
}
</style>
