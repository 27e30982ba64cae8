<script setup lang="ts">
import { diffWordsWithSpace } from 'diff'
import { computed } from 'vue'

const props = defineProps<{ before: string; after: string }>()

const words = computed(
  () =>
    diffWordsWithSpace(props.before, props.after, { maxEditLength: 400 }) ?? [
      { value: `${props.before}\n`, added: false, removed: true },
      { value: props.after, added: true, removed: false },
    ],
)
</script>

<template>
  <div class="word-diff">
    <component :is="word.added ? 'ins' : word.removed ? 'del' : 'span'" v-for="(word, index) in words" :key="index">{{
      word.value
    }}</component>
  </div>
</template>

<style scoped>
.word-diff {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
ins {
  background: var(--success-soft);
  color: var(--success);
  text-underline-offset: 3px;
}
del + ins {
  margin-left: 3px;
}
del {
  background: var(--danger-soft);
  color: var(--danger);
}
</style>
