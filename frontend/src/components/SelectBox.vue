<script setup lang="ts" generic="Value extends string | number">
// The browser's own control, which screen readers and phones handle better than Naive UI's.
defineProps<{ options: readonly { value: Value; label: string }[]; quiet?: boolean }>()
const selected = defineModel<Value>({ required: true })
</script>

<template>
  <select v-model="selected" :class="{ quiet }">
    <option v-for="option in options" :key="option.value" :value="option.value">{{ option.label }}</option>
  </select>
</template>

<style scoped>
select {
  min-width: 0;
  max-width: 100%;
  height: 32px;
  padding: 0 8px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface);
  color: var(--text);
  font: inherit;
}
option {
  background: var(--raised);
  color: var(--text);
}
.quiet {
  height: 28px;
  padding: 0 4px;
  border-color: transparent;
  background: none;
  color: var(--text-muted);
  cursor: pointer;
  field-sizing: content;
}
.quiet:hover {
  background: var(--hover);
}
</style>
