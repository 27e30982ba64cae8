<script setup lang="ts">
import { ChartGantt } from '@lucide/vue'
import { useThrottleFn, useTimestamp } from '@vueuse/core'
import { computed } from 'vue'
import { allPages, api } from '@/api/client'
import type { Task } from '@/api/types'
import EmptyState from '@/components/EmptyState.vue'
import LiveContent from '@/components/LiveContent.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useProject } from '@/features/project/context'
import { language, t } from '@/i18n'
import { onEvent } from '@/live/stream'
import { useLive } from '@/live/useLive'
import { busyScale, lanesByWorker, spansOf, type Span } from './timeline'

const TONES = { task: 'accent', review: 'info', check: 'success', unfinished: 'danger' } as const
const REDRAW_MS = 3000
const TICKS = [0, 1 / 3, 2 / 3, 1]

const props = defineProps<{ tasks: Task[] }>()
const { scope, inProject, linkTo } = useProject()
const now = useTimestamp({ interval: REDRAW_MS })
const jobs = useLive({
  key: () => scope.value,
  load: (query) => allPages((page) => api.GET('/api/jobs', { params: { query: { ...query, ...page } } })),
})
// The list of jobs is long, and a busy team sends many events a second.
const catchUp = useThrottleFn(jobs.refreshSoon, REDRAW_MS, true)
onEvent((event) => inProject(event) && event.task_id && catchUp())
const byId = computed(() => new Map(props.tasks.map((task) => [task.id, task])))
const spans = computed(() => spansOf(jobs.data?.filter((job) => byId.value.has(job.task_id ?? '')) ?? [], now.value))
const scale = computed(() => busyScale(spans.value))
const clock = computed(
  () => new Intl.DateTimeFormat(language.value, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' }),
)

function bar({ job, attempt, from, to }: Span) {
  const task = byId.value.get(job.task_id ?? '')
  const kind = job.kind === 'review' || job.kind === 'check' ? job.kind : 'task'
  const tone = TONES[attempt.end && attempt.end !== 'done' ? 'unfinished' : kind]
  const [left, right] = [scale.value.placeOf(from), scale.value.placeOf(to)]
  const seconds = t('review.checks.seconds', { seconds: ((to - from) / 1000).toFixed(1) })
  const end = t(`tasks.enums.end.${attempt.end ?? 'running'}`)
  return {
    id: `${job.id} ${attempt.number}`,
    key: right - left > 0.025 ? task?.key : '',
    to: linkTo('task', { taskId: job.task_id }, { tab: 'activity' }),
    title: [`${task?.key} ${task?.title}`, t(`tasks.enums.job.${kind}`), end, seconds].join(' · '),
    style: {
      left: `${left * 100}%`,
      width: `${(right - left) * 100}%`,
      color: `var(--${tone})`,
      background: `var(--${tone}-soft)`,
    },
  }
}

const workers = computed(() =>
  [...lanesByWorker(spans.value)].map(([name, lanes]) => ({ name, lanes: lanes.map((lane) => lane.map(bar)) })),
)
</script>

<template>
  <LiveContent :live="jobs">
    <EmptyState
      v-if="!spans.length"
      :icon="ChartGantt"
      :title="t('tasks.timeline.empty')"
      :description="t('tasks.timeline.emptyHint')"
    />
    <div v-else class="panel timeline">
      <div class="row wrap legend">
        <ToneBadge v-for="(tone, kind) in TONES" :key="kind" :tone>{{ t(`tasks.enums.job.${kind}`) }}</ToneBadge>
        <span class="muted">{{ t('tasks.timeline.idle') }}</span>
      </div>
      <section v-for="worker in workers" :key="worker.name" class="worker" :aria-label="worker.name">
        <h2 class="truncate" :title="worker.name">{{ worker.name }}</h2>
        <div>
          <div v-for="(lane, index) in worker.lanes" :key="index" class="lane">
            <RouterLink v-for="{ id, key, ...link } in lane" :key="id" v-bind="link" :aria-label="link.title">{{
              key
            }}</RouterLink>
          </div>
        </div>
      </section>
      <div class="worker">
        <span />
        <div class="ticks muted">
          <span v-for="tick in TICKS" :key="tick">{{ clock.format(scale.timeAt(tick)) }}</span>
        </div>
      </div>
    </div>
  </LiveContent>
</template>

<style scoped>
.timeline {
  max-height: 100%;
  overflow: auto;
}
.legend {
  padding: 10px 12px;
}
.worker {
  display: grid;
  grid-template-columns: minmax(130px, 18%) 1fr;
  min-width: 700px;
  gap: 12px;
  padding: 10px 16px 10px 12px;
  border-top: 1px solid var(--border);
}
h2 {
  font-size: 13px;
  font-weight: 500;
  line-height: 28px;
}
.lane {
  position: relative;
  height: 28px;
}
.lane a {
  position: absolute;
  min-width: 4px;
  height: 24px;
  overflow: hidden;
  border: 1px solid;
  border-radius: 4px;
  font-size: 12px;
  line-height: 22px;
  text-indent: 5px;
  white-space: nowrap;
}
.ticks {
  display: flex;
  justify-content: space-between;
  font-size: 12px;
}
</style>
