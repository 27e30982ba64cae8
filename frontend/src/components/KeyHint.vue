<script setup lang="ts">
defineProps<{ keys: string }>()

const SYMBOLS: Record<string, string> = {
  mod: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl',
  Enter: '↵',
  Escape: 'Esc',
}
</script>

<template>
  <span class="keys" aria-hidden="true"
    ><kbd v-for="key in keys.split('+')" :key="key">{{ SYMBOLS[key] ?? key.toUpperCase() }}</kbd></span
  >
</template>

<style scoped>
.keys {
  display: inline-flex;
  gap: 2px;
}
.n-button .keys {
  margin-left: 8px;
}
kbd {
  min-width: 17px;
  padding: 0 4px;
  border: 1px solid color-mix(in srgb, currentcolor 30%, transparent);
  border-radius: 4px;
  font: 11px/15px var(--font);
  text-align: center;
}
@media (pointer: coarse), (width < 640px) {
  .keys {
    display: none;
  }
}
</style>
