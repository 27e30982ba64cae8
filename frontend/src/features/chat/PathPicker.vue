<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import ActionDialog from '@/components/ActionDialog.vue'
import TextField from '@/components/TextField.vue'
import { useFolder } from '@/features/code/repository'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

const SHOWN = 100

const emit = defineEmits<{ chosen: [path: string]; close: [] }>()
const { iteration } = useProject()
const path = ref('')
const folder = useFolder(() => ({ ref: iteration.value.branch, path: path.value.replace(/[^/]*$/, '') }))
const matches = computed(() =>
  folder.data?.filter((entry) => entry.path.toLowerCase().startsWith(path.value.toLowerCase())).slice(0, SHOWN),
)
</script>

<template>
  <ActionDialog
    :title="t('chat.attachPath')"
    :submit="t('chat.attach')"
    :perform="async () => emit('chosen', path.trim())"
    :disabled="!path.trim() || path.endsWith('/')"
    @close="emit('close')"
  >
    <TextField v-model="path" :label="t('chat.path')" spellcheck="false" autocomplete="off" autofocus />
    <div class="entries">
      <NButton
        v-for="entry in matches"
        :key="entry.path"
        size="small"
        quaternary
        @click="path = entry.kind === 'folder' ? `${entry.path}/` : entry.path"
        >{{ entry.kind === 'folder' ? `${entry.name}/` : entry.name }}</NButton
      >
    </div>
  </ActionDialog>
</template>

<style scoped>
.entries {
  display: grid;
  align-content: start;
  height: 200px;
  overflow: auto;
}
.entries > * {
  justify-content: start;
}
</style>
