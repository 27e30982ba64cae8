<script setup lang="ts">
import { t } from '@/i18n'
import type { Activity } from './chart'

defineProps<{ status: Activity['status'] }>()
</script>

<template>
  <span class="status" :class="status">{{ t(`team.enums.status.${status}`) }}</span>
</template>

<style scoped>
.status {
  flex: none;
  color: var(--text-muted);
  font-size: 11.5px;
}
.status::before {
  content: '';
  display: inline-block;
  width: 7px;
  height: 7px;
  margin-inline-end: 5px;
  border-radius: 50%;
  background: var(--tone, var(--border-strong));
}
.working {
  --tone: var(--info);
  color: var(--tone);
}
.waiting {
  --tone: var(--warning);
  color: var(--tone);
}
</style>
