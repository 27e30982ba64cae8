<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import NumberField from '@/components/NumberField.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { useDraftOfSaved } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

const LEAST = { deletions: 0, outside_scope: 0, step_size: 1000, failures: 1 }

const props = defineProps<{ lines: Schemas['RedLines']; readonly: boolean; reload: () => Promise<void> }>()
const { project } = useProject()
const message = useMessage()
const asSaved = () => ({ ...props.lines, protected: props.lines.protected?.join('\n') ?? '' })
const [form, discard, changed] = useDraftOfSaved(`redLines.${project.value.id}`, asSaved)

const save = useAction(
  async () => {
    await api.PATCH('/api/projects/{project_id}/red-lines', {
      params: { path: { project_id: project.value.id } },
      body: { ...form.value, protected: form.value.protected.split('\n').filter((line) => line.trim()) },
    })
    await props.reload()
    discard()
    message.success(t('settings.redLines.saved'))
  },
  { inline: true },
)
</script>

<template>
  <form class="panel padded stack" @submit.prevent="save.run()">
    <div class="limits">
      <NumberField
        v-for="(min, name) in LEAST"
        :key="name"
        v-model="form[name]"
        whole
        :min
        :disabled="readonly"
        :label="t(`settings.enums.redLine.${name}`)"
        :placeholder="t('budgets.noLimit')"
      />
    </div>
    <TextField
      v-model="form.protected"
      type="textarea"
      :disabled="readonly"
      :label="t('settings.redLines.protected')"
      :hint="t('settings.redLines.protectedHint')"
    />
    <ProblemAlert :problem="save.problem" />
    <div v-if="!readonly && changed" class="row wrap">
      <NButton type="primary" attr-type="submit" :loading="save.pending">{{ t('settings.redLines.save') }}</NButton>
      <NButton @click="discard">{{ t('settings.discard') }}</NButton>
    </div>
  </form>
</template>

<style scoped>
.limits {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 260px), 1fr));
  align-items: end;
  gap: 12px 16px;
}
form :deep(textarea) {
  font-family: var(--font-mono);
}
</style>
