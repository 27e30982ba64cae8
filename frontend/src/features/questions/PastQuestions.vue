<script setup lang="ts">
import { t } from '@/i18n'
import { verdictOf, type Question } from './questions'
import QuestionText from './QuestionText.vue'

defineProps<{ questions: Question[] }>()

function said(question: Question): string {
  const { answer } = question
  if (answer === null) return t('questions.left')
  if (typeof answer === 'boolean') return verdictOf(question, answer)
  return [answer].flat().join(' · ') || t('questions.noneOfThem')
}
</script>

<template>
  <details v-if="questions.length">
    <summary class="muted">{{ t('questions.earlier', questions.length) }}</summary>
    <div v-for="question in questions" :key="question.id" class="past stack">
      <QuestionText :question />
      <p v-if="question.status === 'cancelled'" class="muted">{{ t('questions.cancelled') }}</p>
      <p v-else class="said">
        <span class="muted">{{ question.answered_by }}:</span> <strong>{{ said(question) }}</strong>
        <span v-if="question.status === 'superseded'" class="muted"> · {{ t('checkpoints.superseded') }}</span>
      </p>
      <p v-if="question.comment" class="said">{{ question.comment }}</p>
    </div>
  </details>
</template>

<style scoped>
.past {
  --gap: 4px;
  max-width: 860px;
  margin-top: 12px;
  padding-left: 12px;
  border-left: 2px solid var(--border);
  overflow-wrap: anywhere;
}
.said {
  white-space: pre-wrap;
}
strong {
  font-weight: 600;
}
</style>
