<script setup lang="ts">
import { Bot } from '@lucide/vue'
import NoticeBox from '@/components/NoticeBox.vue'
import { t } from '@/i18n'
</script>

<template>
  <NoticeBox class="lacking" tone="warning" :icon="Bot" role="note">{{ t('organisations.noWorkers') }}</NoticeBox>
</template>

<style scoped>
.lacking {
  margin: 12px var(--gutter) 0;
}
</style>
