<script setup lang="ts">
import { GitCompare } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { applyPatch, structuredPatch } from 'diff'
import { NButton, NPopconfirm } from 'naive-ui'
import { computed, defineAsyncComponent } from 'vue'
import { api, bodyOf } from '@/api/client'
import type { Stage } from '@/api/types'
import CopyButton from '@/components/CopyButton.vue'
import KeyHint from '@/components/KeyHint.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useAction } from '@/composables/useAction'
import { useShortcut } from '@/composables/useShortcut'
import { t } from '@/i18n'
import ActionBar from './ActionBar.vue'
import type { Document } from './documents'
import { draftOf, planOf, type Edit } from './edits'
import NoticeBox from '@/components/NoticeBox.vue'
import PlanEditor from './PlanEditor.vue'
import StageDocument from './StageDocument.vue'
import VersionDiff from './VersionDiff.vue'

const MarkdownEditor = defineAsyncComponent(() => import('./MarkdownEditor.vue'))

const props = defineProps<{ stage: Stage; documents: Document[] }>()
const emit = defineEmits<{ saved: [version: number]; discard: [] }>()
const edit = defineModel<Edit>({ required: true })

const base = computed(() => props.documents.find(({ version }) => version === edit.value.base))
const original = computed(() => base.value?.markdown ?? '')
const newer = computed(() => props.documents.findLast(({ version }) => version > edit.value.base))
const editable = computed(() => props.stage.actions.includes('edit'))
const text = computed(() => ('markdown' in edit.value ? edit.value.markdown : JSON.stringify(edit.value.plan, null, 2)))
const changed = computed(
  () => text.value !== ('plan' in edit.value ? JSON.stringify(draftOf(base.value?.plan), null, 2) : original.value),
)
const previewed = refDebounced(text, 200)
/** Both changes in one text, or false where they touch the same lines. */
const merged = computed(() => {
  if (!newer.value || !base.value || 'plan' in edit.value) return false
  return applyPatch(text.value, structuredPatch('', '', original.value, newer.value.markdown, '', '', { context: 1 }))
})

const save = useAction(
  async () => {
    const change = 'plan' in edit.value ? { plan: planOf(edit.value.plan) } : { markdown: text.value }
    const body = { stage_id: props.stage.id, base_version: edit.value.base, ...change }
    emit('saved', (await bodyOf(api.POST('/api/documents', { body }))).version)
  },
  { inline: true },
)
const canSave = computed(() => editable.value && changed.value && !newer.value)

function continueFrom(version: number, markdown?: string) {
  edit.value = markdown ? { base: version, markdown } : { ...edit.value, base: version }
  save.problem = undefined
}

useShortcut('mod+s', save.run, () => canSave.value)
</script>

<template>
  <div class="session stack">
    <NoticeBox
      v-if="newer && !save.pending"
      tone="warning"
      :icon="GitCompare"
      :title="t('stages.edit.conflict', { author: newer.author, version: newer.version })"
    >
      <p>{{ t('stages.edit.conflictAdvice') }}</p>
      <VersionDiff :before="original" :after="newer.markdown" />
      <template #actions>
        <NButton v-if="merged" size="small" type="primary" @click="continueFrom(newer.version, merged)">{{
          t('stages.edit.merge')
        }}</NButton>
        <NButton size="small" @click="continueFrom(newer.version)">{{ t('stages.edit.keepMine') }}</NButton>
      </template>
    </NoticeBox>
    <PlanEditor v-if="'plan' in edit" v-model="edit.plan" />
    <div v-else class="panes">
      <MarkdownEditor v-model="edit.markdown" class="panel" :label="t('stages.edit.text')" />
      <section class="panel padded preview" tabindex="0" :aria-label="t('stages.edit.preview')">
        <StageDocument v-if="previewed" :markdown="previewed" :number="stage.number" />
        <p v-else class="muted">{{ t('stages.edit.emptyPreview') }}</p>
      </section>
    </div>
  </div>
  <ActionBar>
    <template #problem><ProblemAlert v-if="!newer" :problem="save.problem" /></template>
    <template #status>
      {{ editable ? t('stages.edit.kept') : t('stages.edit.closed') }}
      <CopyButton v-if="!editable" :text />
    </template>
    <NPopconfirm
      v-if="changed"
      :positive-text="t('stages.edit.discard')"
      :negative-text="t('stages.edit.goOn')"
      @positive-click="emit('discard')"
    >
      <template #trigger
        ><NButton>{{ t('common.enums.action.cancel') }}</NButton></template
      >
      {{ t('stages.edit.confirmDiscard') }}
    </NPopconfirm>
    <NButton v-else @click="emit('discard')">{{ t('common.enums.action.cancel') }}</NButton>
    <NButton v-if="editable" type="primary" :disabled="!canSave" :loading="save.pending" @click="save.run()">
      {{ t('stages.edit.save', { version: stage.version + 1 }) }}<KeyHint keys="mod+s" />
    </NButton>
  </ActionBar>
</template>

<style scoped>
.session {
  flex: 1;
}
.panes {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr));
  grid-auto-rows: minmax(380px, 1fr);
  gap: 12px;
}
/* The panes scroll, and take their height from the window. */
.panes > * {
  contain: size;
}
.preview {
  overflow: auto;
}
</style>
