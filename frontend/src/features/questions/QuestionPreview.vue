<script setup lang="ts">
import { api, bodyOf } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import { useLive } from '@/live/useLive'
import { useInbox } from '@/stores/inbox'
import QuestionCard from './QuestionCard.vue'

const props = defineProps<{ questionId: string }>()
const inbox = useInbox()
const question = useLive({
  key: () => props.questionId,
  load: (question_id) => bodyOf(api.GET('/api/questions/{question_id}', { params: { path: { question_id } } })),
})
</script>

<template>
  <LiveContent v-slot="{ data }" :live="question">
    <QuestionCard :question="data" :afterwards="inbox.items.refresh" />
  </LiveContent>
</template>
