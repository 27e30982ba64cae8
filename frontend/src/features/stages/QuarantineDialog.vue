<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api/client'
import TextField from '@/components/TextField.vue'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import ActionDialog from '@/components/ActionDialog.vue'
import CheckBox from '@/components/CheckBox.vue'
import { t } from '@/i18n'

defineProps<{ failing: string[] }>()
const { project } = useProject()
const ticked = ref<string[]>([])
const [reason, discard] = useDraft(`quarantine.${project.value.id}`, () => '')

async function quarantine() {
  await api.PUT('/api/projects/{project_id}/quarantine', {
    params: { path: { project_id: project.value.id } },
    body: { tests: [...project.value.quarantined, ...ticked.value], reason: reason.value },
  })
  discard()
}
</script>

<template>
  <ActionDialog
    :title="t('stages.red.quarantine')"
    :description="t('stages.red.quarantineText')"
    :submit="t('stages.red.excuse')"
    :perform="quarantine"
    :disabled="!ticked.length || !reason.trim()"
  >
    <div class="tests panel stack">
      <CheckBox v-for="name in failing" :key="name" v-model="ticked" :label="name" :value="name" />
    </div>
    <TextField v-model="reason" :label="t('stages.red.reason')" />
  </ActionDialog>
</template>

<style scoped>
.tests {
  --gap: 6px;
  max-height: 260px;
  padding: 8px 10px;
  overflow: auto;
}
</style>
