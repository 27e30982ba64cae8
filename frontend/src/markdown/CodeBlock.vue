<script setup lang="ts">
import CopyButton from '@/components/CopyButton.vue'
import { useHighlightedLines } from './highlight'

const props = defineProps<{ code: string; language?: string }>()
const lines = useHighlightedLines(
  () => props.code,
  () => props.language ?? '',
)
</script>

<template>
  <div class="code-block">
    <!-- eslint-disable-next-line vue/no-v-html -- The highlighter escapes the code. -->
    <pre v-if="lines" tabindex="0"><code v-html="lines.join('\n')" /></pre>
    <pre v-else tabindex="0"><code>{{ code }}</code></pre>
    <CopyButton :text="code" class="copy" />
  </div>
</template>

<style scoped>
.code-block {
  display: flex;
  align-items: start;
  min-width: 0;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--subtle);
}
pre {
  flex: 1;
  margin: 0;
  padding: 9px 12px;
  overflow-x: auto;
  line-height: 1.6;
  tab-size: 4;
}
.copy {
  margin: 5px 5px 0 0;
}
</style>
