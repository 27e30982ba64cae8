<script setup lang="ts">
import { Layers } from '@lucide/vue'
import { t } from '@/i18n'

defineProps<{ position: number; size: number }>()
</script>

<template>
  <span class="mark muted"><Layers :size="13" />{{ t('tasks.stackPlace', { position, size }) }}</span>
</template>

<style scoped>
.mark {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 4px;
  white-space: nowrap;
}
</style>
