<script setup lang="ts" generic="Value extends boolean | string[] | undefined">
defineProps<{ label: string; hint?: string; value?: string }>()
const checked = defineModel<Value>({ required: true })
</script>

<template>
  <label>
    <input v-model="checked" type="checkbox" :value />
    <span
      >{{ label }}<small v-if="hint" class="muted">{{ hint }}</small></span
    >
  </label>
</template>

<style scoped>
label {
  display: flex;
  align-items: start;
  gap: 8px;
}
input {
  flex: none;
  margin: 3px 0 0;
}
small {
  display: block;
  font-size: 12px;
}
</style>
