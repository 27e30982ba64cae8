<script setup lang="ts">
import { NInputNumber } from 'naive-ui'
import FormField from './FormField.vue'

defineProps<{ label: string; hint?: string; placeholder?: string; whole?: boolean; min?: number; disabled?: boolean }>()
const value = defineModel<number | null>()
</script>

<template>
  <FormField v-slot="{ control }" :label :hint>
    <NInputNumber
      v-model:value="value"
      :min="min ?? (whole ? 1 : 0)"
      :disabled
      :precision="whole ? 0 : undefined"
      :show-button="false"
      :placeholder="placeholder ?? ''"
      :input-props="{ ...control, inputmode: 'decimal' }"
    />
  </FormField>
</template>
