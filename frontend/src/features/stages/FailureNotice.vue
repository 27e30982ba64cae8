<script setup lang="ts">
import { CircleX } from '@lucide/vue'
import { t } from '@/i18n'
import NoticeBox from '@/components/NoticeBox.vue'

defineProps<{ error: string }>()
</script>

<template>
  <NoticeBox tone="danger" :icon="CircleX" :title="t('stages.failed')">
    <p tabindex="0">{{ error }}</p>
  </NoticeBox>
</template>

<style scoped>
p {
  max-height: 280px;
  overflow: auto;
  white-space: pre-wrap;
}
</style>
