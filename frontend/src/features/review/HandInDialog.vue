<script setup lang="ts">
import { shallowRef } from 'vue'
import { api } from '@/api/client'
import ActionDialog from '@/components/ActionDialog.vue'
import FormField from '@/components/FormField.vue'
import TextField from '@/components/TextField.vue'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import CodeBlock from '@/markdown/CodeBlock.vue'
import { useReview } from './useReview'

const { iteration } = useProject()
const { task } = useReview()
const patch = shallowRef<File>()
const [summary, discard] = useDraft(`handIn.${task.value.id}`, () => '')

async function send() {
  const form = new FormData()
  form.set('patch', patch.value ?? '')
  form.set('summary', summary.value)
  const params = { path: { task_id: task.value.id } }
  await api.POST('/api/tasks/{task_id}/hand-in', { params, body: { patch: '' }, bodySerializer: () => form })
  discard()
}
</script>

<template>
  <ActionDialog :title="t('review.handIn.title')" :submit="t('review.handIn.submit')" :perform="send">
    <p class="muted">{{ t('review.handIn.how') }}</p>
    <CodeBlock
      :code="`git add --all\ngit diff --cached --binary --output=../change.patch origin/${iteration.branch}`"
    />
    <FormField v-slot="{ control }" :label="t('review.handIn.file')">
      <input v-bind="control" type="file" required @change="patch = ($event.target as HTMLInputElement).files?.[0]" />
    </FormField>
    <TextField v-model="summary" type="textarea" :label="t('review.summary')" />
  </ActionDialog>
</template>
