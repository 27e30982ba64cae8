<script setup lang="ts">
import { structuredPatch } from 'diff'
import { computed } from 'vue'
import WordDiff from '@/components/WordDiff.vue'
import { t } from '@/i18n'

const props = defineProps<{ before: string; after: string }>()

/** Changed passages with a little context. Prose is compared by word, since a paragraph is one long line. */
const passages = computed(() =>
  structuredPatch('', '', `${props.before}\n`, `${props.after}\n`, '', '', { context: 2 }).hunks.map((hunk) => {
    const side = (sign: string) =>
      hunk.lines
        .filter((line) => line[0] === ' ' || line[0] === sign)
        .map((line) => line.slice(1))
        .join('\n')
    return { line: hunk.newStart, before: side('-'), after: side('+') }
  }),
)
</script>

<template>
  <div class="diff panel" role="group" :aria-label="t('stages.changes')">
    <template v-for="passage in passages" :key="passage.line">
      <p class="place muted">{{ t('stages.fromLine', { line: passage.line }) }}</p>
      <WordDiff class="words mono" :before="passage.before" :after="passage.after" />
    </template>
    <p v-if="!passages.length" class="padded muted">{{ t('stages.noChanges') }}</p>
  </div>
</template>

<style scoped>
.diff {
  overflow: hidden;
}
.place {
  padding: 4px 14px;
  background: var(--subtle);
  font-size: 12px;
}
.words {
  padding: 10px 14px;
  line-height: 1.75;
}
</style>
