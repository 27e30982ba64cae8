<script setup lang="ts">
import type { Tone } from './statuses'

const { tone = 'neutral' } = defineProps<{ tone?: Tone }>()
</script>

<template>
  <span class="badge" :style="tone !== 'neutral' && { color: `var(--${tone})`, background: `var(--${tone}-soft)` }"
    ><slot
  /></span>
</template>

<style scoped>
.badge {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 4px;
  height: 20px;
  padding: 0 7px;
  border-radius: 10px;
  background: var(--hover);
  color: var(--text-muted);
  font-size: 12px;
  font-weight: 500;
  vertical-align: middle;
  white-space: nowrap;
}
</style>
