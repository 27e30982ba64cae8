<script setup lang="ts">
import { CircleAlert, Info, Layers } from '@lucide/vue'
import { computed } from 'vue'
import type { Task } from '@/api/types'
import StatusBadge from '@/components/StatusBadge.vue'
import BudgetHold from '@/features/budgets/BudgetHold.vue'
import { useHolds } from '@/features/budgets/budgets'
import { useProject } from '@/features/project/context'
import { useTasks } from '@/features/tasks/useTasks'
import { t } from '@/i18n'
import NoticeBox from '@/components/NoticeBox.vue'
import { useReview } from './useReview'

const { linkTo, stages, iteration } = useProject()
const { task } = useReview()
const tasks = useTasks(() => {
  const { project_id, iteration_id, depends_on, status } = task.value
  return depends_on.length && status !== 'merged' ? { project_id, iteration_id } : null
})

/** The unlanded tasks under this one, at any depth. */
const under = computed(() => {
  const unlanded = new Map(tasks.data?.filter(({ status }) => status !== 'merged').map((each) => [each.key, each]))
  const found = new Set<Task>([task.value])
  for (const each of found) for (const key of each.depends_on) found.add(unlanded.get(key) ?? each)
  return [...found].slice(1)
})
const stacked = computed(() => ['running', 'in_review', 'approved'].includes(task.value.status))
const named = computed(() => under.value.filter(({ key }) => stacked.value || task.value.depends_on.includes(key)))
const stage = computed(() => stages.value.find(({ id }) => id === task.value.stage_id))

// One hold stands for all the tasks that wait for a wider budget.
const holds = useHolds(
  ({ task_id, iteration_id, held_by }) =>
    task_id === task.value.id || (held_by !== 'task' && iteration_id === task.value.iteration_id && !!task.value.note),
)

const situation = computed(() => {
  const { status, proposed, assignee } = task.value
  if (status === 'waiting' && (proposed || assignee)) return proposed ? 'proposed' : 'taken'
  if (status === 'failed' && assignee) return 'failedByHand'
  if (status === 'blocked' || status === 'ready') {
    if (iteration.value.status === 'paused') return 'paused'
    if (stage.value?.status === 'ready') return 'stageNotStarted'
    if (status === 'blocked' && under.value.length) return undefined
  }
  return ['running', 'in_review', 'merged'].includes(status) ? undefined : status
})
const reason = computed(() => task.value.error ?? task.value.note)
</script>

<template>
  <template v-if="holds.length"
    ><BudgetHold v-for="hold in holds" :key="`${hold.held_by}.${hold.task_id}`" :hold
  /></template>
  <NoticeBox
    v-else-if="situation || reason"
    :tone="task.status === 'failed' ? 'danger' : 'info'"
    :icon="task.status === 'failed' ? CircleAlert : Info"
    role="status"
  >
    <p v-if="reason" class="reason" :tabindex="task.error ? 0 : undefined">{{ reason }}</p>
    <p v-if="situation" :class="{ muted: reason }">
      {{ t(`review.enums.situation.${situation}`) }}
      <RouterLink
        v-if="stage && (situation === 'stageNotStarted' || situation === 'blocked')"
        :to="linkTo('stage', { number: stage.number })"
        >{{ t('review.toStage') }}</RouterLink
      >
    </p>
  </NoticeBox>
  <div v-if="named.length" class="row wrap muted under">
    <Layers :size="14" />{{ stacked ? t('review.stackedOn') : t('review.waitsFor') }}
    <RouterLink
      v-for="each in named"
      :key="each.id"
      class="row"
      :to="linkTo('task', { taskId: each.id })"
      :title="each.title"
    >
      <StatusBadge :status="each.status" icon-only /><span class="truncate"
        >{{ each.key }} {{ named.length > 3 ? '' : each.title }}</span
      >
    </RouterLink>
  </div>
</template>

<style scoped>
.reason {
  max-height: 140px;
  overflow: auto;
  white-space: pre-wrap;
}
.under {
  max-height: 72px;
  row-gap: 2px;
  overflow: auto;
}
.under a {
  gap: 4px;
}
</style>
