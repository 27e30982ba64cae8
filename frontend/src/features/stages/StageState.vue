<script setup lang="ts">
import { Clock } from '@lucide/vue'
import { computed } from 'vue'
import type { Stage } from '@/api/types'
import EmptyState from '@/components/EmptyState.vue'
import NoticeBox from '@/components/NoticeBox.vue'
import { STATUS_LOOKS } from '@/components/statuses'
import BudgetHold from '@/features/budgets/BudgetHold.vue'
import { useHolds } from '@/features/budgets/budgets'
import ChangeImpact from '@/features/changes/ChangeImpact.vue'
import PullRequestPanel from '@/features/forges/PullRequestPanel.vue'
import { useProject } from '@/features/project/context'
import AgentNotes from '@/features/questions/AgentNotes.vue'
import OpenQuestions from '@/features/questions/OpenQuestions.vue'
import PastQuestions from '@/features/questions/PastQuestions.vue'
import { useQuestions } from '@/features/questions/questions'
import EffortEstimate from '@/features/usage/EffortEstimate.vue'
import { t } from '@/i18n'
import { useLiveText } from '@/live/liveText'
import type { Document } from './documents'
import FailureNotice from './FailureNotice.vue'
import { CODING, isUnderWay, isPassed, PLAN, REQUIREMENTS, stageName } from './gates'
import RedBranch from './RedBranch.vue'
import StageDocument from './StageDocument.vue'
import StageTasks from './StageTasks.vue'
import { useBranchChecks } from './useIterationWork'

const props = defineProps<{ stage: Stage; shown?: Document }>()
const { project, iteration, currentStage } = useProject()
const liveText = useLiveText()
const branch = useBranchChecks(() => props.stage.number >= PLAN)
const holds = useHolds((hold) => hold.stage_id === props.stage.id)
const questions = useQuestions(({ stage_id, task_id }) => stage_id === props.stage.id && !task_id)

const working = computed(() => props.stage.status === 'working')
const waiting = computed(() => props.stage.status === 'waiting')
const streamed = computed(() =>
  liveText.text({ stage_id: props.stage.id, job_kind: props.stage.number === PLAN ? 'plan' : 'document' }),
)
const redRun = computed(() => {
  const matters = props.stage.number === currentStage.value && props.stage.number >= PLAN
  return matters && isUnderWay(iteration.value, project.value) && branch.data?.status === 'failed'
    ? branch.data
    : undefined
})
const activity = computed(() => {
  if (iteration.value.status === 'paused') return t('stages.paused')
  if (props.stage.number < CODING || streamed.value) return t('stages.writing', { version: props.stage.version + 1 })
  return branch.data?.status === 'pending' ? t('stages.checking') : t('stages.tasksAtWork')
})
</script>

<template>
  <RedBranch v-if="redRun" :run="redRun" :reported="shown?.check_run_id === redRun.id" />
  <FailureNotice v-if="stage.error && !(redRun && stage.number >= CODING)" :error="stage.error" />
  <OpenQuestions :questions />
  <template v-if="holds.length"
    ><BudgetHold v-for="hold in holds" :key="`${hold.held_by}.${hold.task_id}`" :hold
  /></template>
  <NoticeBox v-else-if="stage.note" tone="info" :icon="Clock" role="status"
    ><p>{{ stage.note }}</p></NoticeBox
  >
  <p v-else-if="working" class="row muted" role="status"><span class="pulse" />{{ activity }}</p>
  <EmptyState
    v-else-if="!shown && !waiting && stage.status !== 'failed'"
    class="panel"
    :icon="STATUS_LOOKS[stage.status].icon"
    :title="
      t(`stages.enums.idle.${stage.status === 'locked' || stage.status === 'waived' ? stage.status : 'ready'}`, {
        name: stageName(currentStage),
      })
    "
    :description="t(`stages.enums.purpose.${stage.number}`)"
  />
  <AgentNotes :to="{ stage_id: stage.id }" :at-work="stage.number < CODING && (working || waiting)" />
  <PastQuestions :questions="questions.past" />
  <ChangeImpact
    v-if="stage.number === currentStage && !isPassed(stage)"
    :expanded="stage.number === REQUIREMENTS || stage.number === PLAN"
  />
  <PullRequestPanel
    v-if="stage.number >= CODING && stage.status === 'in_review' && isUnderWay(iteration, project)"
    :gate="stage.number"
  />
  <EffortEstimate v-if="stage.number === PLAN && stage.status === 'in_review' && shown?.version === stage.version" />
  <StageTasks v-if="stage.number >= CODING && !isPassed(stage) && stage.status !== 'in_review'" :stage-id="stage.id" />
  <StageDocument v-if="working && streamed" streaming :markdown="streamed" :number="stage.number" />
</template>

<style scoped>
.pulse {
  width: 8px;
  height: 8px;
  border-radius: 50%;
  animation: pulse 1s alternate infinite;
  background: var(--info);
}
@keyframes pulse {
  to {
    opacity: 0.25;
  }
}
</style>
