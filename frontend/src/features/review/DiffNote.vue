<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { computed, useTemplateRef, watchPostEffect } from 'vue'
import IconButton from '@/components/IconButton.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'
import MarkdownView from '@/markdown/MarkdownView.vue'
import type { DraftRemark, Note } from './notes'
import { useReview } from './useReview'

const props = defineProps<{ note: Note; anchored: boolean }>()
const { revisions, opening, removeDraft } = useReview()
const field = useTemplateRef('field')
const draft = computed(() => (props.note.kind === 'draft' ? props.note.remark : undefined))
const numberOf = (commit: string | null) => revisions.value.find((each) => each.commit === commit)?.number

function edit(remark: DraftRemark) {
  remark.editing = true
  opening.value = remark.id
}

function close(remark: DraftRemark) {
  remark.editing = false
  if (!remark.text.trim()) removeDraft(remark.id)
}

function onKey(event: KeyboardEvent, remark: DraftRemark) {
  const closes = event.key === 'Escape' || (event.key === 'Enter' && (event.ctrlKey || event.metaKey))
  if (!closes || event.isComposing) return
  event.preventDefault()
  close(remark)
}

// Only when just opened: a field that is scrolled back into view must not take the focus.
watchPostEffect(() => {
  if (!field.value || opening.value !== props.note.id) return
  field.value.focus()
  opening.value = undefined
})
</script>

<template>
  <div class="around">
    <article class="note panel stack" :class="note.kind">
      <div class="row wrap">
        <template v-if="note.kind === 'sent'">
          <strong>{{ note.decision.username }}</strong>
          <span class="muted"
            >{{ t('review.revision', { number: numberOf(note.decision.commit) }) }} ·
            <RelativeTime :time="note.decision.created_at"
          /></span>
        </template>
        <template v-else-if="note.kind === 'finding'">
          <strong>{{ t('review.advice.leader') }}</strong><ToneBadge tone="info">{{
            t('review.advice.badge')
          }}</ToneBadge>
        </template>
        <template v-else-if="draft">
          <ToneBadge tone="accent">{{ t('review.note.draft') }}</ToneBadge>
          <span class="grow muted">{{ t('review.note.sentLater') }}</span>
          <IconButton v-if="!draft.editing" :icon="Pencil" :label="t('review.note.edit')" @click="edit(draft)" />
          <IconButton :icon="Trash2" :label="t('review.note.delete')" @click="removeDraft(draft.id)" />
        </template>
      </div>
      <template v-if="!anchored && note.remark.line">
        <p class="muted">{{ t('review.note.elsewhere', { line: note.remark.line }) }}</p>
        <code v-if="note.remark.quote" class="truncate muted">{{ note.remark.quote }}</code>
      </template>
      <template v-if="draft?.editing">
        <NInput
          ref="field"
          v-model:value="draft.text"
          type="textarea"
          :autosize="{ minRows: 2, maxRows: 12 }"
          :placeholder="t('review.note.placeholder')"
          :input-props="{ 'aria-label': t('review.note.field') }"
          @keydown="onKey($event, draft)"
        />
        <NButton class="done" size="small" type="primary" @click="close(draft)">{{ t('review.note.keep') }}</NButton>
      </template>
      <MarkdownView v-else :source="note.remark.text" compact />
    </article>
  </div>
</template>

<style scoped>
.around {
  padding: 8px 12px;
  border-block: 1px solid var(--border);
  background: var(--subtle);
}
.note {
  --gap: 6px;
  max-width: 720px;
  padding: 8px 12px 10px;
}
.done {
  align-self: end;
}
</style>
