<script setup lang="ts">
import { FileCode, Paperclip, X } from '@lucide/vue'
import IconButton from '@/components/IconButton.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'

defineProps<{ name: string; uploaded?: boolean; missing?: boolean; onRemove?: () => unknown }>()
</script>

<template>
  <span class="row panel chip">
    <component :is="uploaded ? Paperclip : FileCode" :size="13" />
    <span class="truncate" :title="name">{{ name }}</span>
    <ToneBadge v-if="missing" tone="warning">{{ t('chat.missing') }}</ToneBadge>
    <IconButton v-else-if="onRemove" :icon="X" :label="t('projects.removeFile', { name })" @click="onRemove" />
  </span>
</template>

<style scoped>
.chip {
  gap: 5px;
  min-height: 28px;
  padding: 0 8px;
}
</style>
