<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api/client'
import type { Stage } from '@/api/types'
import TextField from '@/components/TextField.vue'
import ActionDialog from '@/components/ActionDialog.vue'
import RoleField from '@/features/tasks/RoleField.vue'
import { t } from '@/i18n'
import { CODING } from './gates'
import RemarkCard from './RemarkCard.vue'
import { useFeedback } from './useFeedback'

const props = defineProps<{ stage: Stage; version: number; afterwards: (rejected: number) => Promise<void> }>()
const emit = defineEmits<{ close: [] }>()
const feedback = useFeedback()
const role = ref('')

async function reject() {
  const { version, afterwards } = props
  const remarks = feedback.written.map(({ quote, text }) => ({ quote, text }))
  await api.POST('/api/stages/{stage_id}/reject', {
    params: { path: { stage_id: props.stage.id } },
    body: { version, comment: feedback.draft.comment, remarks, role: role.value || null },
  })
  feedback.discard()
  emit('close')
  await afterwards(version)
}
</script>

<template>
  <ActionDialog
    :title="t('stages.reject.title', { version })"
    :submit="t('stages.reject.send')"
    :perform="reject"
    :disabled="!feedback.count"
    @close="emit('close')"
  >
    <TextField
      v-model="feedback.draft.comment"
      type="textarea"
      :rows="4"
      :label="t('stages.reject.comment')"
      :hint="stage.number < CODING ? t('stages.reject.rewritten') : t('stages.reject.becomesTasks')"
    />
    <RoleField
      v-if="stage.number >= CODING"
      v-model="role"
      :label="t('stages.reject.role')"
      :unset="t('stages.reject.mainRole')"
    />
    <RemarkCard v-for="(remark, index) in feedback.written" :key="index" :remark />
  </ActionDialog>
</template>
