<script setup lang="ts">
import type { Component } from 'vue'
import type { RouteLocationRaw } from 'vue-router'

defineProps<{ to: RouteLocationRaw; label: string; icon?: Component }>()
</script>

<template>
  <RouterLink :to class="side-link row">
    <slot name="icon"><component :is="icon" :size="15" /></slot>
    <span class="grow truncate">{{ label }}</span>
    <slot />
  </RouterLink>
</template>

<style scoped>
.side-link {
  flex: none;
  gap: 9px;
  height: 30px;
  padding: 0 8px;
  border-radius: var(--radius);
  color: var(--text-muted);
  font-weight: 500;
  outline-offset: -2px;
}
.side-link:hover {
  background: var(--hover);
  color: var(--text);
}
.side-link.router-link-active {
  background: var(--selected);
  color: var(--text);
}
@media (pointer: coarse) {
  .side-link {
    height: 40px;
  }
}
</style>
