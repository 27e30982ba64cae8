<script setup lang="ts">
import { computed } from 'vue'
import type { Iteration } from '@/api/types'
import ChoiceCards from '@/components/ChoiceCards.vue'
import { t } from '@/i18n'

const track = defineModel<Iteration['track']>({ required: true })
const tracks = computed(() =>
  (['full', 'short'] as const).map((value) => ({
    value,
    label: t(`overview.enums.track.${value}`),
    hint: t(`overview.enums.trackText.${value}`),
  })),
)
</script>

<template>
  <ChoiceCards v-model="track" :label="t('overview.track')" :options="tracks" />
</template>
