<script setup lang="ts">
import { markdown } from '@codemirror/lang-markdown'
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { minimalSetup } from 'codemirror'
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue'

const props = defineProps<{ label: string }>()
const text = defineModel<string>({ required: true })
const host = useTemplateRef('host')

const colours = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: [tags.link, tags.url, tags.monospace], color: 'var(--accent)' },
  { tag: [tags.processingInstruction, tags.quote], color: 'var(--text-muted)' },
])
const look = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.65' },
  '.cm-content': { padding: '16px 10px' },
  '.cm-cursor': { borderLeftColor: 'var(--text)' },
  '.cm-selectionBackground': { background: 'var(--accent-soft) !important' },
})
const view = new EditorView({
  doc: text.value,
  extensions: [
    minimalSetup,
    markdown(),
    syntaxHighlighting(colours),
    look,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': props.label, tabindex: '0' }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && (text.value = state.doc.toString())),
  ],
})

watch(text, (insert) => {
  if (insert !== view.state.doc.toString()) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } })
})
onMounted(() => {
  host.value?.append(view.dom)
  view.focus()
})
onBeforeUnmount(() => view.destroy())
</script>

<template>
  <div ref="host" class="editor" />
</template>

<style scoped>
.editor {
  overflow: hidden;
}
.editor:focus-within {
  border-color: var(--accent);
}
</style>
