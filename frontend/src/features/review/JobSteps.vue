<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import { allPages, api } from '@/api/client'
import type { LiveFrame, Schemas } from '@/api/types'
import LiveContent from '@/components/LiveContent.vue'
import { t } from '@/i18n'
import { useLiveText } from '@/live/liveText'
import { onLiveFrame } from '@/live/stream'
import { useLive } from '@/live/useLive'
import MarkdownView from '@/markdown/MarkdownView.vue'
import StepCall from './StepCall.vue'

const props = defineProps<{ job: Schemas['JobView'] }>()
const liveText = useLiveText()
let saved: Schemas['StepView'][] = []

const steps = useLive({
  async load() {
    // The last step is read again, since replies from people and colleagues are written into it later.
    const known = saved.slice(0, -1)
    const path = { job_id: props.job.id }
    const newer = await allPages(({ limit, cursor = known.at(-1)?.number.toString() }) =>
      api.GET('/api/jobs/{job_id}/steps', { params: { path, query: { limit, cursor } } }),
    )
    return (saved = [...known, ...newer])
  },
})
onLiveFrame(({ job_id, pieces }) => {
  if (job_id === props.job.id && pieces.some(({ kind }) => kind === 'reset')) steps.refreshSoon()
})
watch(() => `${props.job.status} ${props.job.steps}`, steps.refreshSoon)

const live = computed(() => liveText.pieces({ job_id: props.job.id }))
// What was last said stays until its step has been read, and for good if the job was stopped before saving it.
const lastSaid = shallowRef<LiveFrame['pieces']>([])
watch(live, (pieces) => pieces.length && (lastSaid.value = pieces), { immediate: true })
watch(
  () => `${steps.data?.length} ${props.job.status === 'done'}`,
  () => (lastSaid.value = live.value),
)
</script>

<template>
  <LiveContent v-slot="{ data }" :live="steps">
    <div v-for="step in data" :key="step.number" class="stack step">
      <MarkdownView v-if="step.text" :source="step.text" compact />
      <StepCall v-for="(call, index) in step.calls" :key="index" :call />
      <p v-if="step.note" class="muted">{{ step.note }}</p>
    </div>
    <div v-if="lastSaid.length" class="stack step live">
      <template v-for="({ kind, text }, index) in lastSaid" :key="index">
        <MarkdownView v-if="kind === 'text'" :source="text" streaming compact />
        <pre v-else-if="kind === 'output'">{{ text }}</pre>
        <p v-else class="muted" :class="{ 'mono truncate': kind === 'call' }">{{ text }}</p>
      </template>
    </div>
    <p v-else-if="job.status === 'running'" class="muted">{{ t('review.activity.working') }}</p>
    <p v-else-if="!data.length" class="muted">{{ t('review.activity.noSteps') }}</p>
  </LiveContent>
</template>

<style scoped>
.step {
  --gap: 4px;
  padding-inline-start: 12px;
  border-inline-start: 2px solid var(--border);
}
.live {
  border-color: var(--info);
}
pre {
  margin: 0;
  padding: 8px 10px;
  border-radius: var(--radius);
  background: var(--subtle);
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
