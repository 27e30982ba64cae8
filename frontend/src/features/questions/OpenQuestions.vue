<script setup lang="ts">
import LiveContent from '@/components/LiveContent.vue'
import { useNextInInbox } from '@/features/inbox/useNextInInbox'
import { useProject } from '@/features/project/context'
import QuestionCard from './QuestionCard.vue'
import type { Questions } from './questions'

const { questions } = defineProps<{ questions: Questions }>()
const { canReview } = useProject()
const goOn = useNextInInbox()

async function answered(question_id: string) {
  await questions.live.refresh()
  if (questions.open.every(({ id }) => id === question_id)) await goOn({ question_id })
}
</script>

<template>
  <LiveContent v-if="!questions.live.loading" :live="questions.live">
    <QuestionCard
      v-for="question in questions.open"
      :key="question.id"
      :question
      :readonly="!canReview"
      :afterwards="() => answered(question.id)"
    />
  </LiveContent>
</template>
