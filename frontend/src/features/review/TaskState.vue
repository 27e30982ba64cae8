<script setup lang="ts">
import { CircleAlert, Info, Layers } from '@lucide/vue'
import { computed } from 'vue'
import StatusBadge from '@/components/StatusBadge.vue'
import BudgetHold from '@/features/budgets/BudgetHold.vue'
import { useHolds } from '@/features/budgets/budgets'
import TaskCalls from '@/features/calls/TaskCalls.vue'
import { useProject } from '@/features/project/context'
import DiagnosisNotice from '@/features/proposals/DiagnosisNotice.vue'
import AgentNotes from '@/features/questions/AgentNotes.vue'
import OpenQuestions from '@/features/questions/OpenQuestions.vue'
import PastQuestions from '@/features/questions/PastQuestions.vue'
import { useQuestions } from '@/features/questions/questions'
import { useTasks } from '@/features/tasks/useTasks'
import { t } from '@/i18n'
import NoticeBox from '@/components/NoticeBox.vue'
import { useReview } from './useReview'

defineProps<{ /** With the notes and the questions that were answered. */ talk: boolean }>()
const { linkTo, stages, iteration } = useProject()
const { task, place } = useReview()
const tasks = useTasks(() => {
  const { project_id, iteration_id, depends_on, status } = task.value
  return depends_on.length && status !== 'merged' ? { project_id, iteration_id } : null
})

const awaited = computed(
  () => tasks.data?.filter(({ key, status }) => status !== 'merged' && task.value.depends_on.includes(key)) ?? [],
)
const stage = computed(() => stages.value.find(({ id }) => id === task.value.stage_id))

// One hold stands for all the tasks that wait for a wider budget.
const holds = useHolds(
  ({ task_id, iteration_id, held_by }) =>
    task_id === task.value.id || (held_by !== 'task' && iteration_id === task.value.iteration_id && !!task.value.note),
)

const questions = useQuestions(({ task_id }) => task_id === task.value.id)
const asking = computed(() => task.value.status === 'waiting' && questions.open.length > 0)
const forAnAgent = computed(() => {
  const { status, proposed, assignee } = task.value
  return ['blocked', 'ready', 'running', 'waiting'].includes(status) && !proposed && !assignee
})

const situation = computed(() => {
  const { status, proposed, assignee } = task.value
  if (status === 'waiting' && (proposed || assignee)) return proposed ? 'proposed' : 'taken'
  if (status === 'failed' && assignee) return 'failedByHand'
  if (status === 'blocked' || status === 'ready') {
    if (iteration.value.status === 'paused') return 'paused'
    if (stage.value?.status === 'ready') return 'stageNotStarted'
    if (status === 'blocked' && awaited.value.length) return undefined
  }
  return ['running', 'in_review', 'merged'].includes(status) ? undefined : status
})
const reason = computed(() => task.value.error ?? task.value.note)
</script>

<template>
  <OpenQuestions :questions />
  <template v-if="holds.length"
    ><BudgetHold v-for="hold in holds" :key="`${hold.held_by}.${hold.task_id}`" :hold
  /></template>
  <NoticeBox
    v-else-if="!asking && (situation || reason)"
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
  <DiagnosisNotice v-if="task.diagnosis_id" :proposal-id="task.diagnosis_id" />
  <div v-if="awaited.length && !place" class="row wrap muted under">
    <Layers :size="14" />{{ t('review.waitsFor') }}
    <RouterLink
      v-for="each in awaited"
      :key="each.id"
      class="row"
      :to="linkTo('task', { taskId: each.id })"
      :title="each.title"
    >
      <StatusBadge :status="each.status" icon-only /><span class="truncate"
        >{{ each.key }} {{ awaited.length > 3 ? '' : each.title }}</span
      >
    </RouterLink>
  </div>
  <template v-if="talk">
    <AgentNotes :to="{ task_id: task.id }" :at-work="forAnAgent" />
    <TaskCalls :task-id="task.id" />
    <PastQuestions :questions="questions.past" />
  </template>
</template>

<style scoped>
.under {
  max-height: 72px;
  row-gap: 2px;
  overflow: auto;
}
.under a {
  gap: 4px;
}
</style>
