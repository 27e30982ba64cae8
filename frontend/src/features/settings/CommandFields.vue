<script setup lang="ts">
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'

defineProps<{ required?: boolean }>()
const step = defineModel<{ command: string; folder: string; setup_command: string }>({ required: true })
</script>

<template>
  <div class="command">
    <slot name="before" />
    <TextField
      v-model="step.command"
      :label="t('settings.command')"
      type="textarea"
      :rows="1"
      spellcheck="false"
      :required
    />
    <TextField
      v-model="step.folder"
      :label="t('settings.folder')"
      :placeholder="t('settings.root')"
      spellcheck="false"
    />
    <TextField v-model="step.setup_command" :label="t('settings.setup')" type="textarea" :rows="1" spellcheck="false" />
  </div>
</template>

<style scoped>
.command {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr) minmax(0, 3fr);
  gap: 8px 12px;
}
.command :deep(.n-input--textarea) {
  font-family: var(--font-mono);
  font-size: 12px;
}
</style>
