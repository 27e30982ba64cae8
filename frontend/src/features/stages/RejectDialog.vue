<script setup lang="ts">
import { api } from '@/api/client'
import type { Stage } from '@/api/types'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import FormDialog from './FormDialog.vue'
import { CODING } from './gates'
import RemarkCard from './RemarkCard.vue'
import { useFeedback } from './useFeedback'

const props = defineProps<{ stage: Stage; version: number; afterwards: (rejected: number) => Promise<void> }>()
const show = defineModel<boolean>('show', { required: true })
const feedback = useFeedback()

const reject = useAction(
  async () => {
    const { version, afterwards } = props
    const remarks = feedback.written.map(({ quote, text }) => ({ quote, text }))
    await api.POST('/api/stages/{stage_id}/reject', {
      params: { path: { stage_id: props.stage.id } },
      body: { version, comment: feedback.draft.comment, remarks },
    })
    feedback.discard()
    show.value = false
    await afterwards(version)
  },
  { inline: true },
)
</script>

<template>
  <FormDialog
    v-model:show="show"
    :title="t('stages.reject.title', { version })"
    :confirm="t('stages.reject.send')"
    :action="reject"
    :incomplete="!feedback.count"
    @submit="reject.run()"
  >
    <TextField
      v-model="feedback.draft.comment"
      type="textarea"
      :rows="4"
      :label="t('stages.reject.comment')"
      :hint="stage.number < CODING ? t('stages.reject.rewritten') : t('stages.reject.becomesTasks')"
    />
    <RemarkCard v-for="(remark, index) in feedback.written" :key="index" :remark />
  </FormDialog>
</template>
