<script setup lang="ts">
import { CircleAlert } from '@lucide/vue'

defineProps<{ problem?: { detail: string; remedy?: string } }>()
</script>

<template>
  <div v-if="problem" class="problem" role="alert">
    <CircleAlert :size="16" class="icon" />
    <div class="grow">
      <p>{{ problem.detail }}</p>
      <p v-if="problem.remedy" class="muted">{{ problem.remedy }}</p>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.problem {
  display: flex;
  align-items: start;
  gap: 10px;
  padding: 10px 12px;
  border-radius: var(--radius);
  background: var(--danger-soft);
  overflow-wrap: anywhere;
}
p {
  white-space: pre-wrap;
}
.icon {
  margin-top: 2px;
  color: var(--danger);
}
</style>
