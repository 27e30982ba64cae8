<script setup lang="ts">
import CodeBlock from '@/markdown/CodeBlock.vue'
import MarkdownView from '@/markdown/MarkdownView.vue'
import type { Plan } from './documents'
import { PROTOTYPE } from './gates'
import PlanTable from './PlanTable.vue'
import WireframeFrame from './WireframeFrame.vue'

const props = defineProps<{ markdown: string; number: number; plan?: Plan | null; streaming?: boolean }>()

/** The server reads the plan from the last such block. */
function isPlan(code: string) {
  const listsTasks = /^\s*tasks\s*:/m
  return listsTasks.test(code) && !listsTasks.test(props.markdown.slice(props.markdown.lastIndexOf(code) + code.length))
}
</script>

<template>
  <MarkdownView :source="markdown" :streaming>
    <template v-if="number === PROTOTYPE" #fence-html="{ code }"><WireframeFrame :code /></template>
    <template v-if="plan" #fence-yaml="{ code }">
      <PlanTable v-if="isPlan(code)" :plan />
      <CodeBlock v-else :code language="yaml" />
    </template>
  </MarkdownView>
</template>
