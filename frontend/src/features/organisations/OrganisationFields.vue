<script setup lang="ts">
import CheckBox from '@/components/CheckBox.vue'
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'

defineProps<{ tenant: boolean }>()
const form = defineModel<{ name: string; borrows_workers?: boolean; borrows_model?: boolean }>({ required: true })
</script>

<template>
  <TextField v-model="form.name" :label="t('organisations.name')" required />
  <slot />
  <template v-if="tenant">
    <CheckBox
      v-model="form.borrows_workers"
      :label="t('organisations.lendWorkers')"
      :hint="t('organisations.lendWorkersHint')"
    />
    <CheckBox
      v-model="form.borrows_model"
      :label="t('organisations.lendModel')"
      :hint="t('organisations.lendModelHint')"
    />
  </template>
</template>
