<script setup lang="ts">
import { FileCode, Paperclip } from '@lucide/vue'
import { useFileDialog } from '@vueuse/core'
import { NButton, NInput } from 'naive-ui'
import { computed, onMounted, ref, useTemplateRef } from 'vue'
import { api, asUpload, bodyOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import IconButton from '@/components/IconButton.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useAction } from '@/composables/useAction'
import { useDraft } from '@/composables/useDraft'
import { t } from '@/i18n'
import type { Message } from './chats'
import FileChip from './FileChip.vue'
import PathPicker from './PathPicker.vue'

const props = defineProps<{
  draftName: string
  withRepository: boolean
  replying: boolean
  send: (message: Message) => Promise<void>
}>()
const emit = defineEmits<{ stop: [] }>()
const [draft, discard] = useDraft(
  () => props.draftName,
  () => ({ text: '', paths: [] as string[], uploads: [] as Schemas['ChatUploadView'][] }),
)
const input = useTemplateRef('input')
const picking = ref(false)
const files = useFileDialog({ reset: true })

const upload = useAction(async (chosen: File[]) => {
  for (const file of chosen) draft.value.uploads.push(await bodyOf(api.POST('/api/chats/uploads', asUpload(file))))
})
const sending = useAction(
  async () => {
    const { text, paths, uploads } = draft.value
    await props.send({ text, paths, upload_ids: uploads.map(({ id }) => id) })
    discard()
  },
  { inline: true },
)
const ready = computed(() => Boolean(draft.value.text.trim()) && !props.replying && !upload.pending)

// Enter also confirms a word of an input method, which must not send the message.
function onEnter(event: KeyboardEvent) {
  if (event.isComposing || event.shiftKey) return
  event.preventDefault()
  if (ready.value) void sending.run()
}

files.onChange((chosen) => chosen?.length && upload.run([...chosen]))
onMounted(() => input.value?.focus())
</script>

<template>
  <div class="stack composer">
    <ProblemAlert :problem="sending.problem" />
    <div v-if="draft.paths.length || draft.uploads.length" class="row wrap">
      <FileChip v-for="(path, index) in draft.paths" :key="path" :name="path" @remove="draft.paths.splice(index, 1)" />
      <FileChip
        v-for="(file, index) in draft.uploads"
        :key="file.id"
        :name="file.name"
        uploaded
        @remove="draft.uploads.splice(index, 1)"
      />
    </div>
    <NInput
      ref="input"
      v-model:value="draft.text"
      type="textarea"
      :readonly="sending.pending"
      :autosize="{ minRows: 2, maxRows: 10 }"
      :placeholder="t('chat.placeholder')"
      :input-props="{ 'aria-label': t('chat.message') }"
      @keydown.enter="onEnter"
    />
    <div class="row">
      <IconButton :icon="Paperclip" :label="t('chat.upload')" :disabled="upload.pending" @click="files.open()" />
      <IconButton v-if="withRepository" :icon="FileCode" :label="t('chat.attachPath')" @click="picking = true" />
      <span class="grow muted truncate">{{ t('chat.private') }}</span>
      <NButton v-if="replying" size="small" @click="emit('stop')">{{ t('chat.stop') }}</NButton>
      <NButton
        v-else
        size="small"
        type="primary"
        :disabled="!ready"
        :loading="sending.pending"
        @click="sending.run()"
        >{{ t('chat.send') }}</NButton
      >
    </div>
    <PathPicker
      v-if="picking"
      @chosen="draft.paths = [...new Set([...draft.paths, $event])]"
      @close="picking = false"
    />
  </div>
</template>

<style scoped>
.composer {
  --gap: 8px;
}
</style>
