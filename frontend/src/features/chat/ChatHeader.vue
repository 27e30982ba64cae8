<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue'
import { ref } from 'vue'
import { api, bodyOf } from '@/api/client'
import ActionDialog from '@/components/ActionDialog.vue'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import IconButton from '@/components/IconButton.vue'
import TextField from '@/components/TextField.vue'
import { usePageTitle } from '@/composables/usePageTitle'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'
import { ofChat } from './chats'
import MakeProjectButton from './MakeProjectButton.vue'

const props = defineProps<{ chatId: string }>()
const emit = defineEmits<{ changed: [chatId?: string] }>()
const chat = useLive({ key: () => props.chatId, load: (id) => bodyOf(api.GET('/api/chats/{chat_id}', ofChat(id))) })
const title = ref<string>()
usePageTitle(() => chat.data?.title ?? t('chat.title'))

async function rename() {
  await api.PATCH('/api/chats/{chat_id}', { ...ofChat(props.chatId), body: { title: title.value ?? '' } })
  await chat.refresh()
  emit('changed', props.chatId)
}

async function remove() {
  await api.DELETE('/api/chats/{chat_id}', ofChat(props.chatId))
  emit('changed')
}
</script>

<template>
  <div v-if="chat.data" class="row header">
    <h1 class="grow truncate">{{ chat.data.title }}</h1>
    <MakeProjectButton v-if="!chat.data.project_id" :chat-id />
    <IconButton :icon="Pencil" :label="t('chat.rename')" @click="title = chat.data.title" />
    <ConfirmedButton
      :icon="Trash2"
      :label="t('common.enums.action.delete')"
      :title="t('chat.delete')"
      :description="t('chat.deleteHint')"
      :perform="remove"
    />
    <ActionDialog
      v-if="title !== undefined"
      :title="t('chat.rename')"
      :submit="t('common.enums.action.save')"
      :perform="rename"
      @close="title = undefined"
    >
      <TextField v-model="title" :label="t('chat.name')" maxlength="200" required autofocus />
    </ActionDialog>
  </div>
</template>

<style scoped>
.header {
  padding: 8px var(--gutter);
  border-bottom: 1px solid var(--border);
}
h1 {
  font-size: 14px;
}
</style>
