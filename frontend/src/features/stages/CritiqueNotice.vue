<script setup lang="ts">
import { Scale } from '@lucide/vue'
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import NoticeBox from '@/components/NoticeBox.vue'
import { t } from '@/i18n'
import MarkdownView from '@/markdown/MarkdownView.vue'

const { critique } = defineProps<{ critique: Schemas['Critique'] }>()
const disputed = computed(() => critique.disputed ?? [])
const settled = computed(() => critique.raised?.filter((each) => !disputed.value.includes(each)) ?? [])
// One that was put in other words may be any of the first ones, so none of those can be called settled.
const reworded = computed(() => disputed.value.some((each) => !critique.raised?.includes(each)))
const title = computed(() => {
  if (disputed.value.length) return t('stages.critique.disputed', disputed.value.length)
  return critique.error ? t('stages.critique.unfinished') : t('stages.critique.satisfied')
})
</script>

<template>
  <NoticeBox
    v-if="disputed.length || settled.length || critique.error"
    :tone="disputed.length || critique.error ? 'warning' : 'info'"
    :icon="Scale"
    :title
  >
    <ul v-if="disputed.length">
      <li v-for="(objection, index) in disputed" :key="index"><MarkdownView compact :source="objection" /></li>
    </ul>
    <p v-if="critique.error">{{ t('stages.critique.cause', { error: critique.error }) }}</p>
    <details v-if="settled.length">
      <summary>
        {{ reworded ? t('stages.critique.raised', settled.length) : t('stages.critique.settled', settled.length) }}
      </summary>
      <ul>
        <li v-for="(objection, index) in settled" :key="index"><MarkdownView compact :source="objection" /></li>
      </ul>
    </details>
  </NoticeBox>
  <p v-else class="row muted"><Scale :size="14" />{{ t('stages.critique.sound', { model: critique.model }) }}</p>
</template>

<style scoped>
ul {
  margin: 0;
  padding-left: 16px;
}
details ul {
  padding: 4px 0 0 32px;
}
</style>
