<script setup lang="ts">
import { computed } from 'vue'

const props = defineProps<{ text: string; query: string }>()
// Splitting on a capturing group puts the matches at the odd places.
const pieces = computed(() => {
  const words = props.query
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .split(/\s+/)
  return props.text.split(new RegExp(`(${words.join('|')})`, 'i'))
})
</script>

<template>
  <component :is="index % 2 ? 'mark' : 'span'" v-for="(piece, index) in pieces" :key="index">{{ piece }}</component>
</template>

<style scoped>
mark {
  border-radius: 2px;
  background: var(--warning-soft);
  color: var(--text);
  font-weight: 600;
}
</style>
