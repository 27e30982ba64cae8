<script setup lang="ts">
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'

defineProps<{ label: string }>()
const password = defineModel<string>({ required: true })
</script>

<template>
  <TextField
    v-model="password"
    :label
    :hint="t('auth.passwordHint')"
    type="password"
    autocomplete="new-password"
    required
  />
</template>
