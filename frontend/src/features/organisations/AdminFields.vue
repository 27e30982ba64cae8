<script setup lang="ts">
import type { Schemas } from '@/api/types'
import TextField from '@/components/TextField.vue'
import NewPasswordField from '@/features/auth/NewPasswordField.vue'
import { t } from '@/i18n'

const admin = defineModel<Schemas['NewAdmin']>({ required: true })
</script>

<template>
  <TextField
    v-model="admin.username"
    :label="t('organisations.admin')"
    :hint="t('organisations.adminHint')"
    autocomplete="off"
    autocapitalize="none"
    required
  />
  <NewPasswordField v-model="admin.password" :label="t('auth.password')" />
</template>
