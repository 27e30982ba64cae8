<script setup lang="ts">
import type { Schemas } from '@/api/types'
import { t } from '@/i18n'
import { discardedOf } from './amounts'

defineProps<{ discarded: Schemas['Discarded'] }>()
</script>

<template>
  <p v-if="discarded.tokens" class="muted" :title="t('usage.discardedMeans')">
    {{ t('usage.ofWhichDiscarded', { amount: discardedOf(discarded) }) }}
  </p>
</template>
