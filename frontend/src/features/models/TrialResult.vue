<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import type { Schemas } from '@/api/types'
import ToneBadge from '@/components/ToneBadge.vue'
import { n, t } from '@/i18n'

defineProps<{ trial: Schemas['Trial'] }>()
const ABILITIES = ['answers', 'streams', 'calls_tools', 'reports_usage'] as const
</script>

<template>
  <div class="stack trial" role="status">
    <div class="row wrap">
      <ToneBadge
        v-for="ability in trial.answers ? ABILITIES : (['answers'] as const)"
        :key="ability"
        :tone="trial[ability] ? 'success' : 'danger'"
      >
        <component :is="trial[ability] ? Check : X" :size="12" />
        {{ t(`models.enums.${trial[ability] ? 'can' : 'cannot'}.${ability}`) }}
      </ToneBadge>
      <span class="muted">{{ n(trial.seconds, { style: 'unit', unit: 'second', maximumFractionDigits: 2 }) }}</span>
    </div>
    <p v-for="problem in trial.problems" :key="problem">{{ problem }}</p>
  </div>
</template>

<style scoped>
.trial {
  gap: 6px;
  overflow-wrap: anywhere;
}
</style>
