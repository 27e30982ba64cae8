<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ tone: 'info' | 'warning' | 'danger' | 'accent' | 'success'; icon: Component }>()
</script>

<template>
  <div class="notice" :style="{ '--tone': `var(--${tone})`, background: `var(--${tone}-soft)` }">
    <component :is="icon" :size="15" class="icon" />
    <div class="words"><slot /></div>
    <div v-if="$slots.actions" class="row wrap"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: 4px 8px;
  padding: 5px 10px;
  border: 1px solid color-mix(in srgb, var(--tone) 30%, transparent);
  border-radius: var(--radius);
}
.icon {
  margin-top: 6px;
  color: var(--tone);
}
.words {
  flex: 1 1 220px;
  min-width: 0;
  padding: 4px 0;
  overflow-wrap: anywhere;
}
</style>
