<script setup lang="ts">
import { computed } from 'vue'
import type { Task } from '@/api/types'
import { STATUS_LOOKS } from '@/components/statuses'
import { t } from '@/i18n'

const ORDER = ['merged', 'approved', 'in_review', 'running', 'failed', 'waiting', 'ready', 'blocked'] as const

const props = defineProps<{ tasks: Task[] }>()
/** Only merged work is drawn at full strength, or the bar would always look complete. */
const colourOf = (status: Task['status']) =>
  `color-mix(in srgb, var(--${STATUS_LOOKS[status].tone}, var(--text-muted)) ${status === 'merged' ? 100 : 35}%, transparent)`

const shares = computed(() =>
  ORDER.map((status) => ({
    status,
    count: props.tasks.filter((task) => task.status === status).length,
    colour: colourOf(status),
  })).filter(({ count }) => count),
)
const total = computed(() => shares.value.reduce((sum, { count }) => sum + count, 0))
const merged = computed(() => shares.value.find(({ status }) => status === 'merged')?.count ?? 0)
</script>

<template>
  <div class="progress stack">
    <p>{{ t('stages.merged', { merged, total }) }}</p>
    <div class="bar">
      <span v-for="share in shares" :key="share.status" :style="{ flex: share.count, background: share.colour }" />
    </div>
    <div v-if="merged < total" class="legend row wrap muted">
      <span v-for="share in shares" :key="share.status"
        ><i :style="{ background: share.colour }" />{{ t(`common.enums.status.${share.status}`) }}
        {{ share.count }}</span
      >
    </div>
  </div>
</template>

<style scoped>
.progress {
  --gap: 6px;
}
.bar {
  display: flex;
  gap: 2px;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
}
.legend {
  gap: 0 12px;
  font-size: 12px;
}
i {
  display: inline-block;
  width: 7px;
  height: 7px;
  margin-right: 5px;
  border-radius: 50%;
}
</style>
