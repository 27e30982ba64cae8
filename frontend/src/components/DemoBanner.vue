<script setup lang="ts">
import { CirclePlay } from '@lucide/vue'
import { t } from '@/i18n'
</script>

<template>
  <p class="demo row" role="note"><CirclePlay :size="14" />{{ t('common.demo') }}</p>
</template>

<style scoped>
.demo {
  padding: 6px var(--gutter);
  background: var(--accent-soft);
  color: var(--accent);
  font-size: 12px;
}
</style>
