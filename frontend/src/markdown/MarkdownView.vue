<script setup lang="ts">
import { refThrottled } from '@vueuse/core'
import { h, toRef, type VNodeChild } from 'vue'
import CodeBlock from './CodeBlock.vue'
import MermaidDiagram from './MermaidDiagram.vue'
import { renderMarkdown, type Fence } from './renderMarkdown'
import './markdown.css'

const props = defineProps<{ source: string; streaming?: boolean; compact?: boolean }>()
/** A slot such as `#fence-html` replaces the finished code blocks of that language. */
const slots = defineSlots<Record<`fence-${string}`, (props: { code: string }) => VNodeChild>>()
const throttled = refThrottled(toRef(props, 'source'), 100)

function renderFence({ language, code, last }: Fence): VNodeChild {
  if (last && props.streaming) return h(CodeBlock, { code })
  const own = slots[`fence-${language}`]
  if (own) return own({ code })
  return language === 'mermaid' ? h(MermaidDiagram, { source: code }) : h(CodeBlock, { code, language })
}

const RenderedBlocks = () => renderMarkdown(props.streaming ? throttled.value : props.source, renderFence)
</script>

<template>
  <div class="markdown" :class="{ compact }"><RenderedBlocks /></div>
</template>
