<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/i18n'

const props = defineProps<{ label: string; spent?: number; limit: number | null; format: (value: number) => string }>()
const NEARLY = 0.8

const share = computed(() => (props.limit ? Math.min(1, (props.spent ?? 0) / props.limit) : 1))
const tone = computed(() => (share.value === 1 ? 'danger' : share.value >= NEARLY ? 'warning' : 'accent'))
const words = computed(() => {
  const limit = props.limit === null ? undefined : props.format(props.limit)
  if (props.spent === undefined) return limit ?? t('budgets.noLimit')
  const spent = props.format(props.spent)
  return limit ? t('budgets.spentOf', { spent, limit }) : t('budgets.spentFreely', { spent })
})
</script>

<template>
  <div class="meter">
    <div class="row">
      <span class="muted grow">{{ label }}</span><span>{{ words }}</span>
    </div>
    <div
      v-if="spent !== undefined && limit !== null"
      class="track"
      role="meter"
      :aria-label="label"
      :aria-valuenow="Math.round(share * 100)"
      :aria-valuetext="words"
    >
      <div :style="{ width: `${share * 100}%`, background: `var(--${tone})` }" />
    </div>
  </div>
</template>

<style scoped>
.meter {
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}
.track {
  margin-top: 4px;
  overflow: hidden;
  border-radius: 3px;
  background: color-mix(in srgb, var(--text) 12%, transparent);
}
.track > div {
  height: 5px;
}
</style>
