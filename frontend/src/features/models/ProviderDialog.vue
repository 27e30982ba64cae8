<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import NumberField from '@/components/NumberField.vue'
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'
import ProviderFields from './ProviderFields.vue'
import { blankProvider, providerForm } from './providerForm'

const { presets, provider } = defineProps<{ presets: Schemas['Preset'][]; provider?: Schemas['ProviderView'] }>()
const form = ref(provider ? providerForm(provider) : blankProvider(presets))

function save() {
  const { kind, api_key, ...typed } = form.value
  const fields = { ...typed, base_url: typed.base_url || undefined }
  if (!provider) return api.POST('/api/providers', { body: { kind, api_key, ...fields } })
  const body = { ...fields, api_key: api_key || undefined }
  return api.PATCH('/api/providers/{provider_id}', { params: { path: { provider_id: provider.id } }, body })
}
</script>

<template>
  <ActionDialog
    :title="provider ? t('models.editNamed', { name: provider.name }) : t('models.addProvider')"
    :submit="t('common.enums.action.save')"
    :perform="save"
  >
    <ProviderFields v-model="form" :presets :saved="provider">
      <TextField v-model="form.name" :label="t('models.name')" required />
    </ProviderFields>
    <NumberField
      v-model="form.max_concurrency"
      :label="t('models.concurrency')"
      :hint="t('models.concurrencyHint')"
      :placeholder="t('budgets.noLimit')"
      whole
    />
  </ActionDialog>
</template>
