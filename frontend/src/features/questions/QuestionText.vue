<script setup lang="ts">
import { t } from '@/i18n'
import type { Question } from './questions'

defineProps<{ question: Question }>()
</script>

<template>
  <template v-if="question.paths.length">
    <p>{{ t(`questions.enums.crossed.${question.red_line}`, question.paths.length) }}</p>
    <ul class="panel mono" tabindex="0" :aria-label="t('questions.files')">
      <li v-for="path in question.paths" :key="path">{{ path }}</li>
    </ul>
  </template>
  <p v-else>{{ question.question }}</p>
</template>

<style scoped>
p {
  white-space: pre-wrap;
}
ul {
  max-height: 160px;
  margin: 0;
  padding: 6px 10px;
  overflow: auto;
  list-style: none;
}
</style>
