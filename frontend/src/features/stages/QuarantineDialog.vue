<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api/client'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import FormDialog from './FormDialog.vue'

defineProps<{ failing: string[] }>()
const show = defineModel<boolean>('show', { required: true })
const { project } = useProject()
const ticked = ref<string[]>([])
const [reason, discard] = useDraft(`quarantine.${project.value.id}`, () => '')

const quarantine = useAction(
  async () => {
    await api.PUT('/api/projects/{project_id}/quarantine', {
      params: { path: { project_id: project.value.id } },
      body: { tests: [...project.value.quarantined, ...ticked.value], reason: reason.value },
    })
    discard()
    ticked.value = []
    show.value = false
  },
  { inline: true },
)
</script>

<template>
  <FormDialog
    v-model:show="show"
    :title="t('stages.red.quarantine')"
    :confirm="t('stages.red.excuse')"
    :action="quarantine"
    :incomplete="!ticked.length || !reason.trim()"
    @submit="quarantine.run()"
  >
    <p class="muted">{{ t('stages.red.quarantineText') }}</p>
    <div class="tests panel">
      <label v-for="name in failing" :key="name" class="row mono"
        ><input v-model="ticked" type="checkbox" :value="name" />{{ name }}</label
      >
    </div>
    <TextField v-model="reason" :label="t('stages.red.reason')" />
  </FormDialog>
</template>

<style scoped>
.tests {
  max-height: 260px;
  padding: 4px 10px;
  overflow: auto;
}
label {
  padding: 4px 0;
  overflow-wrap: anywhere;
}
input {
  accent-color: var(--accent);
}
</style>
