<script setup lang="ts">
import { diffWordsWithSpace, structuredPatch } from 'diff'
import { computed } from 'vue'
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
    const [before, after] = [side('-'), side('+')]
    const words = diffWordsWithSpace(before, after, { maxEditLength: 400 }) ?? [
      { value: `${before}\n`, added: false, removed: true },
      { value: after, added: true, removed: false },
    ]
    return { line: hunk.newStart, words }
  }),
)
</script>

<template>
  <div class="diff panel" role="group" :aria-label="t('stages.changes')">
    <template v-for="passage in passages" :key="passage.line">
      <p class="place muted">{{ t('stages.fromLine', { line: passage.line }) }}</p>
      <div class="words mono">
        <component
          :is="word.added ? 'ins' : word.removed ? 'del' : 'span'"
          v-for="(word, index) in passage.words"
          :key="index"
          >{{ word.value }}</component
        >
      </div>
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
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
ins {
  background: var(--success-soft);
  color: var(--success);
  text-underline-offset: 3px;
}
del {
  background: var(--danger-soft);
  color: var(--danger);
}
</style>
