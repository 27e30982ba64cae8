<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/i18n'
import { STATUS_LOOKS, type Status } from './statuses'
import ToneBadge from './ToneBadge.vue'

const props = defineProps<{ status: Status; iconOnly?: boolean }>()
const look = computed(() => STATUS_LOOKS[props.status])
const label = computed(() => t(`common.enums.status.${props.status}`))
</script>

<template>
  <span
    v-if="iconOnly"
    class="status-icon"
    role="img"
    :aria-label="label"
    :title="label"
    :style="{ color: `var(--${look.tone}, var(--text-muted))` }"
  >
    <component :is="look.icon" :size="14" />
  </span>
  <ToneBadge v-else :tone="look.tone"><component :is="look.icon" :size="12" />{{ label }}</ToneBadge>
</template>

<style scoped>
.status-icon {
  display: inline-flex;
  flex: none;
  vertical-align: middle;
}
.lucide-loader-circle {
  animation: turn 1.6s linear infinite;
}
@keyframes turn {
  to {
    rotate: 1turn;
  }
}
</style>
