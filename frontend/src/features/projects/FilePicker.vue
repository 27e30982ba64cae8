<script setup lang="ts">
import { FileCheck, FileText, Paperclip, X } from '@lucide/vue'
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import type { Schemas } from '@/api/types'
import IconButton from '@/components/IconButton.vue'
import { t } from '@/i18n'

defineProps<{ uploaded?: Schemas['UploadView'][] }>()
const files = defineModel<File[]>({ required: true })
const { open, onChange } = useFileDialog({
  accept: '.txt,.md,.markdown,.pdf,.docx,.png,.jpg,.jpeg,.gif,.webp',
  reset: true,
})
onChange((chosen) => (files.value = [...files.value, ...(chosen ?? [])]))
</script>

<template>
  <div class="stack files">
    <p v-for="upload in uploaded" :key="upload.id" class="row">
      <FileCheck :size="14" color="var(--success)" />{{ upload.name }}
    </p>
    <div v-for="(file, index) in files" :key="index" class="row">
      <FileText :size="14" /><span class="truncate">{{ file.name }}</span>
      <IconButton
        :icon="X"
        :label="t('projects.removeFile', { name: file.name })"
        @click="files = files.toSpliced(index, 1)"
      />
    </div>
    <div class="row wrap">
      <NButton size="small" @click="open()"
        ><template #icon><Paperclip :size="14" /></template>{{ t('projects.attach') }}</NButton
      >
      <span class="muted">{{ t('projects.attachHint') }}</span>
    </div>
  </div>
</template>

<style scoped>
.files {
  gap: 6px;
}
</style>
