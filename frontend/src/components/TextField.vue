<script setup lang="ts">
import { NInput } from 'naive-ui'
import FormField from './FormField.vue'

// Other attributes, such as `required` and `autocomplete`, go to the input itself.
defineOptions({ inheritAttrs: false })
defineProps<{
  label: string
  hint?: string
  error?: string
  type?: 'password' | 'textarea'
  placeholder?: string
  rows?: number
  disabled?: boolean
  autofocus?: boolean
}>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <FormField v-slot="{ control }" :label :hint :error>
    <NInput
      v-model:value="text"
      :type
      :disabled
      :autofocus
      :placeholder="placeholder ?? ''"
      :status="error ? 'error' : undefined"
      :autosize="type === 'textarea' && { minRows: rows ?? 3, maxRows: 24 }"
      :input-props="{ ...$attrs, ...control }"
    />
  </FormField>
</template>
