<script setup lang="ts">
import MarkdownView from '@/markdown/MarkdownView.vue'
import type { Note } from './notes'
import { useReview } from './useReview'

defineProps<{ note: Note }>()
const { wanted } = useReview()
</script>

<template>
  <div class="note-link">
    <button
      v-if="note.remark.path"
      type="button"
      class="text-link mono"
      @click="wanted = { path: note.remark.path, noteId: note.id }"
    >
      {{ note.remark.line ? `${note.remark.path}:${note.remark.line}` : note.remark.path }}
    </button>
    <MarkdownView :source="note.remark.text" compact />
  </div>
</template>

<style scoped>
.note-link {
  padding-inline-start: 10px;
  border-inline-start: 2px solid var(--border-strong);
}
</style>
