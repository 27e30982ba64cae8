<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ tone: 'info' | 'warning' | 'danger'; icon: Component; title: string }>()
</script>

<template>
  <section
    class="notice"
    :aria-label="title"
    :style="{ '--tone': `var(--${tone})`, background: `var(--${tone}-soft)` }"
  >
    <component :is="icon" :size="16" class="icon" />
    <div class="grow stack">
      <strong>{{ title }}</strong>
      <slot />
      <div v-if="$slots.actions" class="row wrap"><slot name="actions" /></div>
    </div>
  </section>
</template>

<style scoped>
.notice {
  --gap: 8px;
  display: flex;
  gap: 10px;
  padding: 12px 14px;
  border: 1px solid color-mix(in srgb, var(--tone) 22%, transparent);
  border-radius: var(--radius-large);
  overflow-wrap: anywhere;
}
.icon {
  margin-top: 2px;
  color: var(--tone);
}
strong {
  font-weight: 600;
}
</style>
