<script setup lang="ts">
import type { Schemas } from '@/api/types'
import NumberField from '@/components/NumberField.vue'
import { t } from '@/i18n'

const details = defineModel<Schemas['ModelDetails']>({ required: true })
</script>

<template>
  <div class="fields">
    <NumberField v-model="details.context_window" :label="t('models.contextWindow')" whole />
    <NumberField v-model="details.max_output_tokens" :label="t('models.maxOutput')" whole />
  </div>
  <div class="fields">
    <NumberField v-model="details.input_price" :label="t('models.inputPrice')" />
    <NumberField v-model="details.cached_price" :label="t('models.cachedPrice')" />
    <NumberField v-model="details.output_price" :label="t('models.outputPrice')" />
  </div>
  <p class="muted">{{ t('models.pricesHint') }}</p>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(120px, 1fr));
  gap: 12px;
}
</style>
