<script setup lang="ts" generic="Value extends string">
import { useId } from 'vue'

defineProps<{ label: string; options: readonly { value: Value; label: string; hint?: string }[] }>()
const chosen = defineModel<Value>({ required: true })
const name = useId()
</script>

<template>
  <fieldset>
    <legend>{{ label }}</legend>
    <div class="cards">
      <label v-for="option in options" :key="option.value" class="panel">
        <input v-model="chosen" type="radio" :name :value="option.value" />
        <span
          >{{ option.label }}<small v-if="option.hint" class="muted">{{ option.hint }}</small></span
        >
      </label>
    </div>
  </fieldset>
</template>

<style scoped>
fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}
legend {
  margin-bottom: 5px;
  padding: 0;
  font-weight: 500;
}
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
  gap: 8px;
}
label {
  display: flex;
  align-items: start;
  gap: 8px;
  padding: 8px 10px;
  cursor: pointer;
}
label:hover {
  background: var(--subtle);
}
label:has(:checked) {
  border-color: var(--accent);
  background: var(--accent-soft);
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
