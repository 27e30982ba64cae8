<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, watchEffect } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import KeyHint from '@/components/KeyHint.vue'
import { useShortcut } from '@/composables/useShortcut'
import { useNextInInbox } from '@/features/inbox/useNextInInbox'
import { useProject } from '@/features/project/context'
import TaskForm from '@/features/tasks/TaskForm.vue'
import TaskMenu from '@/features/tasks/TaskMenu.vue'
import type { StackPlace } from '@/features/tasks/useStacks'
import { useTaskMoves, type Move } from '@/features/tasks/useTaskMoves'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import DecisionDialog from './DecisionDialog.vue'
import HandInDialog from './HandInDialog.vue'
import { useReview } from './useReview'

const SETTLING: Move['name'][] = ['accept', 'retry', 'cancel', 'give_back']

const { task, revision, written, may, place } = useReview()
const { linkTo } = useProject()
const route = useRoute()
const router = useRouter()
const session = useSession()
const goOn = useNextInInbox()
const leave = () => goOn({ stage_id: task.value.stage_id, task_id: task.value.id })
const { allows, moves } = useTaskMoves((_, name) => SETTLING.includes(name) && leave())
const dialog = ref<'approve' | 'request_changes' | 'edit' | 'hand_in'>()

function isProminent({ name }: Move): boolean {
  if (name === 'cancel') return task.value.status === 'running' || task.value.proposed
  return SETTLING.includes(name)
}

const buttons = computed(() => moves(task.value).filter(isProminent))
const choices = computed(() => [
  ...(allows(task.value, 'reorder')
    ? [{ label: t('common.enums.action.edit'), run: () => (dialog.value = 'edit') }]
    : []),
  ...moves(task.value).filter((move) => !isProminent(move)),
])

// An approved task can land, and so leave its stack, before the answer to the approval is here.
let above: StackPlace['stack'] = []
watchEffect(() => {
  if (place.value) above = place.value.stack.slice(place.value.position)
  else if (task.value.status === 'in_review') above = []
})

function decided() {
  const next = dialog.value === 'approve' && above.find(({ status }) => status === 'in_review')
  dialog.value = undefined
  void (next ? router.push(linkTo('task', { taskId: next.id }, { from: route.query.from })) : leave())
}

useShortcut(
  'a',
  () => (dialog.value = 'approve'),
  () => may('approve'),
)
useShortcut(
  'r',
  () => (dialog.value = 'request_changes'),
  () => may('request_changes'),
)
</script>

<template>
  <div class="row wrap">
    <TaskMenu :task-key="task.key" :choices />
    <slot />
    <NButton
      v-for="move in buttons"
      :key="move.name"
      :type="['accept', 'retry'].includes(move.name) && !task.assignee ? 'primary' : 'default'"
      @click="move.run"
      >{{ move.label }}</NButton
    >
    <NButton
      v-if="allows(task, 'hand_in') && task.assignee === session.user?.username"
      type="primary"
      @click="dialog = 'hand_in'"
      >{{ t('review.handIn.title') }}</NButton
    >
    <NButton v-if="may('request_changes')" @click="dialog = 'request_changes'">
      {{ t('review.decision.requestChanges') }}{{ written.length ? ` (${written.length})` : '' }}<KeyHint keys="r" />
    </NButton>
    <NButton v-if="may('approve')" type="primary" @click="dialog = 'approve'"
      >{{ t('review.decision.approve') }}<KeyHint keys="a"
    /></NButton>
    <TaskForm v-if="dialog === 'edit'" :task @close="dialog = undefined" />
    <HandInDialog v-else-if="dialog === 'hand_in'" @close="dialog = undefined" />
    <DecisionDialog
      v-else-if="dialog && revision"
      :verdict="dialog"
      :revision
      @close="dialog = undefined"
      @decided="decided"
    />
  </div>
</template>
