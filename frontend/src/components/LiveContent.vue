<script setup lang="ts" generic="Data">
import { NButton } from 'naive-ui'
import { t } from '@/i18n'
import type { Live } from '@/live/useLive'
import ProblemAlert from './ProblemAlert.vue'

defineProps<{ live: Live<Data> }>()
defineSlots<{ default(props: { data: Data }): unknown }>()

const GONE = [403, 404]
</script>

<template>
  <!-- The shell already says when the server cannot be reached. -->
  <ProblemAlert
    v-if="live.problem && (live.data === undefined || live.problem.code !== 'unreachable')"
    class="failure"
    :problem="live.problem"
  >
    <NButton size="small" @click="live.refresh()">{{ t('common.retry') }}</NButton>
  </ProblemAlert>
  <div v-if="live.loading" class="loading" role="status" aria-busy="true" :aria-label="t('common.loading')">
    <span /><span /><span />
  </div>
  <slot v-else-if="live.data !== undefined && !GONE.includes(live.problem?.status ?? 0)" :data="live.data" />
</template>

<style scoped>
.failure {
  margin: 16px;
}
/* Delayed, so that a quick answer shows no flicker. */
.loading {
  display: grid;
  gap: 12px;
  padding: 16px;
  animation: appear 0.2s 0.25s backwards;
}
.loading span {
  height: 14px;
  border-radius: 4px;
  background: var(--hover);
}
.loading span:last-child {
  width: 60%;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
