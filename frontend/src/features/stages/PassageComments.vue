<script setup lang="ts">
import { MessageSquarePlus } from '@lucide/vue'
import { useEventListener } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { shallowRef, useTemplateRef, watchPostEffect } from 'vue'
import KeyHint from '@/components/KeyHint.vue'
import { useShortcut } from '@/composables/useShortcut'
import { t } from '@/i18n'
import { useFeedback, type DraftRemark } from './useFeedback'

const BUTTON_WIDTH = 140

const props = defineProps<{ version: number; enabled: boolean }>()
const emit = defineEmits<{ comment: [remark: DraftRemark] }>()
const feedback = useFeedback()
const root = useTemplateRef('root')
const passage = shallowRef<{ quote: string; line: number; top: number; left: number }>()

function selectedPassage() {
  const selection = getSelection()
  const quote = selection?.toString().trim()
  if (!selection || !quote || !root.value?.contains(selection.anchorNode)) return undefined
  const range = selection.getRangeAt(0)
  const start = range.startContainer instanceof Element ? range.startContainer : range.startContainer.parentElement
  const [box, frame] = [range.getBoundingClientRect(), root.value.getBoundingClientRect()]
  return {
    quote,
    line: Number(start?.closest('[data-line]')?.getAttribute('data-line') ?? 0),
    top: box.bottom - frame.top + 6,
    left: Math.min(box.left - frame.left, frame.width - BUTTON_WIDTH),
  }
}

function comment() {
  if (!passage.value) return
  const { quote, line } = passage.value
  getSelection()?.removeAllRanges()
  emit('comment', { quote, line, version: props.version, text: '' })
}

useEventListener(document, 'selectionchange', () => (passage.value = selectedPassage()))
useShortcut('c', comment, () => props.enabled && !!passage.value)
watchPostEffect(() => {
  const lines = feedback.written.filter(({ version }) => version === props.version).map(({ line }) => line)
  for (const block of root.value?.querySelectorAll<HTMLElement>('[data-line]:not(ul, ol, thead, tbody, .scroller)') ??
    [])
    block.toggleAttribute('data-remarked', lines.includes(Number(block.dataset.line)))
})
</script>

<template>
  <div ref="root" class="passages">
    <slot />
    <NButton
      v-if="enabled && passage"
      class="offer"
      size="small"
      type="primary"
      :style="{ top: `${passage.top}px`, left: `${passage.left}px` }"
      @mousedown.prevent
      @click="comment"
    >
      <template #icon><MessageSquarePlus :size="14" /></template>
      {{ t('stages.remarks.comment') }}<KeyHint keys="c" />
    </NButton>
  </div>
</template>

<style scoped>
.passages {
  position: relative;
}
.offer {
  position: absolute;
  z-index: 7;
  box-shadow: var(--shadow);
}
.passages :deep([data-remarked]) {
  border-radius: 2px;
  background: var(--warning-soft);
  box-shadow: 0 0 0 2px var(--warning-soft);
}
</style>
