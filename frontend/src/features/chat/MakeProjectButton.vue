<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { api, bodyOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { ofChat } from './chats'

const props = defineProps<{ chatId: string; primary?: boolean }>()
const router = useRouter()
const draft = ref<Schemas['ProjectDraft']>()
const repository = ref('')
const open = useAction(async () => {
  draft.value = await bodyOf(api.GET('/api/chats/{chat_id}/draft', ofChat(props.chatId)))
})

async function create(chosen: Schemas['ProjectDraft']) {
  const body = { ...chosen, repository: repository.value.trim() || undefined }
  const chat = await bodyOf(api.POST('/api/chats/{chat_id}/project', { ...ofChat(props.chatId), body }))
  await router.push({ name: 'project', params: { projectId: chat.project_id } })
}
</script>

<template>
  <NButton size="small" :type="primary ? 'primary' : 'default'" @click="open.run()">{{
    t('chat.makeProject')
  }}</NButton>
  <ActionDialog
    v-if="draft"
    :title="t('chat.makeProject')"
    :description="t('chat.makeProjectHint')"
    :submit="t('chat.makeProject')"
    :perform="() => create(draft!)"
    @close="draft = undefined"
  >
    <TextField v-model="draft.name" :label="t('projects.name')" required />
    <TextField v-model="draft.brief" :label="t('projects.brief')" type="textarea" :rows="5" required />
    <TextField
      v-model="repository"
      :label="t('projects.repository')"
      :hint="t('chat.repositoryHint')"
      spellcheck="false"
    />
  </ActionDialog>
</template>
