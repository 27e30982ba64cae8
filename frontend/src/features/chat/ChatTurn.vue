<script setup lang="ts">
import { CircleStop, RotateCcw } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api/client'
import ActionDialog from '@/components/ActionDialog.vue'
import NoticeBox from '@/components/NoticeBox.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import ProposalCard from '@/features/proposals/ProposalCard.vue'
import { count, dollars } from '@/features/usage/amounts'
import { t } from '@/i18n'
import MarkdownView from '@/markdown/MarkdownView.vue'
import type { Turn } from './chats'
import FileChip from './FileChip.vue'
import MakeProjectButton from './MakeProjectButton.vue'

const props = defineProps<{ turn: Turn; chatId: string; outside: boolean; last: boolean }>()
const emit = defineEmits<{ resend: []; changed: [] }>()
const removing = ref<Turn['attachments'][number]>()

function spending() {
  const { model, tokens, cost } = props.turn
  return [model, t('usage.inTokens', { count: count(tokens) }), cost !== null && dollars(cost)]
    .filter(Boolean)
    .join(' · ')
}

async function removeUpload() {
  const path = { chat_upload_id: removing.value?.upload_id ?? '' }
  await api.DELETE('/api/chats/uploads/{chat_upload_id}', { params: { path } })
  emit('changed')
}
</script>

<template>
  <article class="stack turn">
    <p class="said">{{ turn.text }}</p>
    <div v-if="turn.attachments.length" class="row wrap files">
      <FileChip
        v-for="file in turn.attachments"
        :key="file.upload_id ?? file.name"
        :name="file.name"
        :uploaded="Boolean(file.upload_id)"
        :missing="file.missing"
        :on-remove="file.upload_id ? () => (removing = file) : undefined"
      />
    </div>
    <MarkdownView v-if="turn.reply" :source="turn.reply" :streaming="turn.status === 'running'" compact />
    <p v-if="turn.status === 'running'" class="muted truncate">{{ turn.activity || t('chat.replying') }}</p>
    <ProblemAlert v-else-if="turn.error" :problem="{ detail: turn.error }" />
    <NoticeBox v-else-if="turn.status !== 'done'" tone="warning" :icon="CircleStop">{{
      turn.status === 'stopped' ? t('chat.stopped') : t('chat.cutOff')
    }}</NoticeBox>
    <ProposalCard v-if="turn.proposal_id" :proposal-id="turn.proposal_id" />
    <section v-if="turn.draft" class="panel padded stack" :aria-label="turn.draft.name">
      <strong>{{ turn.draft.name }}</strong>
      <MarkdownView :source="turn.draft.brief" compact />
      <div v-if="outside"><MakeProjectButton :chat-id primary /></div>
    </section>
    <div v-if="turn.status !== 'running'" class="row muted">
      <NButton v-if="last" size="tiny" @click="emit('resend')"
        ><template #icon><RotateCcw :size="12" /></template>{{ t('chat.resend') }}</NButton
      >
      <small v-if="turn.tokens">{{ spending() }}</small>
    </div>
    <ActionDialog
      v-if="removing"
      :title="t('projects.removeFile', { name: removing.name })"
      :description="t('chat.removeHint')"
      :submit="t('common.enums.action.delete')"
      :perform="removeUpload"
      danger
      @close="removing = undefined"
    />
  </article>
</template>

<style scoped>
.turn {
  --gap: 10px;
  overflow-wrap: anywhere;
}
.said {
  align-self: end;
  max-width: 85%;
  padding: 8px 12px;
  border-radius: var(--radius-large);
  background: var(--accent-soft);
  white-space: pre-wrap;
}
.files {
  justify-content: end;
}
</style>
