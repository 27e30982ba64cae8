<script setup lang="ts">
import { reactiveOmit } from '@vueuse/core'
import { ref } from 'vue'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import { t } from '@/i18n'
import ModelFields from './ModelFields.vue'
import ModelNameField from './ModelNameField.vue'
import { listCatalogue } from './team'

const { providerId, model } = defineProps<{ providerId: string; model?: Schemas['ModelView'] }>()
const name = ref('')
const details = ref<Schemas['ModelDetails']>(model ? { ...reactiveOmit(model, 'id', 'name', 'provider') } : {})

const save = () =>
  model
    ? api.PATCH('/api/models/{model_id}', { params: { path: { model_id: model.id } }, body: details.value })
    : api.POST('/api/models', { body: { provider_id: providerId, name: name.value, ...details.value } })
</script>

<template>
  <ActionDialog
    :title="model ? t('models.editNamed', { name: model.name }) : t('models.addModel')"
    :submit="t('common.enums.action.save')"
    :perform="save"
  >
    <ModelNameField v-if="!model" v-model="name" :catalogue="() => listCatalogue(providerId)" />
    <ModelFields v-model="details" />
  </ActionDialog>
</template>
