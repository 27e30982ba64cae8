<script setup lang="ts">
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { api, bodyOf } from '@/api/client'
import ActionDialog from '@/components/ActionDialog.vue'
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'

const router = useRouter()
const file = ref<File>()
const name = ref('')
const { open, onChange } = useFileDialog({ accept: '.zip', multiple: false, reset: true })
onChange((chosen) => (file.value = chosen?.[0]))

async function send() {
  const { id } = await bodyOf(
    api.POST('/api/projects/import', {
      params: { query: { name: name.value.trim() || undefined } },
      headers: { 'Content-Type': 'application/octet-stream' },
      // The generated type of a binary body is a string.
      body: '',
      bodySerializer: () => file.value,
    }),
  )
  await router.push({ name: 'project', params: { projectId: id } })
}
</script>

<template>
  <NButton @click="open()">{{ t('archives.open') }}</NButton>
  <ActionDialog
    v-if="file"
    :title="t('archives.title', { file: file.name })"
    :description="t('archives.importHint')"
    :submit="t('archives.import')"
    :perform="send"
    @close="file = undefined"
  >
    <TextField v-model="name" :label="t('archives.name')" autocomplete="off" />
  </ActionDialog>
</template>
