<script setup lang="ts" generic="Value extends string">
defineProps<{ label: string; options: readonly { value: Value; label: string }[] }>()
const chosen = defineModel<Value>({ required: true })
</script>

<template>
  <div class="switch" role="group" :aria-label="label">
    <button
      v-for="option in options"
      :key="option.value"
      type="button"
      :aria-pressed="option.value === chosen"
      @click="chosen = option.value"
    >
      {{ option.label }}
    </button>
  </div>
</template>

<style scoped>
.switch {
  display: inline-flex;
  flex: none;
  padding: 2px;
  border-radius: var(--radius-large);
  background: var(--hover);
}
button {
  padding: 2px 10px;
  border: 1px solid transparent;
  border-radius: var(--radius);
  background: none;
  color: var(--text-muted);
  font: inherit;
  font-weight: 500;
  white-space: nowrap;
  cursor: pointer;
}
button[aria-pressed='true'] {
  border-color: var(--border);
  background: var(--surface);
  color: var(--text);
}
</style>
