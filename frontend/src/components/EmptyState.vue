<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ title: string; description?: string; icon?: Component }>()
</script>

<template>
  <div class="empty">
    <span v-if="icon" class="icon"><component :is="icon" :size="20" /></span>
    <h2>{{ title }}</h2>
    <p v-if="description" class="muted">{{ description }}</p>
    <div v-if="$slots.default" class="row wrap actions"><slot /></div>
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  justify-items: center;
  gap: 6px;
  padding: 56px 16px;
  text-align: center;
}
.icon {
  display: grid;
  margin-bottom: 8px;
  padding: 11px;
  border: 1px solid var(--border);
  border-radius: 12px;
  background: var(--subtle);
  color: var(--text-muted);
}
p {
  max-width: 420px;
}
.actions {
  justify-content: center;
  margin-top: 10px;
}
</style>
