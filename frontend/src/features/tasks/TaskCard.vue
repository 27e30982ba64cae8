<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Task } from '@/api/types'
import StatusBadge from '@/components/StatusBadge.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import PriorityBadge from './PriorityBadge.vue'
import StackMark from './StackMark.vue'
import TaskMenu from './TaskMenu.vue'
import type { StackPlace } from './useStacks'
import { useTaskMoves } from './useTaskMoves'

const props = defineProps<{ task: Task; place?: StackPlace }>()
const emit = defineEmits<{ edit: [] }>()
const { linkTo } = useProject()
const { allows, moves } = useTaskMoves()
const possible = computed(() => moves(props.task))
const editing = computed(() =>
  allows(props.task, 'reorder') ? [{ label: t('common.enums.action.edit'), run: () => emit('edit') }] : [],
)
const proposed = computed(() => props.task.proposed && props.task.status === 'waiting')
const answers = computed(() => possible.value.filter(({ name }) => name === 'accept' || name === 'cancel'))
</script>

<template>
  <article class="card panel" :draggable="possible.length > 0" :aria-label="task.key">
    <div class="row top">
      <StatusBadge :status="task.status" icon-only />
      <span class="grow truncate muted">{{ task.key }} · {{ task.assignee ?? task.role }}</span>
      <TaskMenu :task-key="task.key" :choices="[...editing, ...possible]" />
    </div>
    <RouterLink class="title clamped" :to="linkTo('task', { taskId: task.id })" draggable="false">{{
      task.title
    }}</RouterLink>
    <p v-if="task.error ?? task.note" class="muted clamped">{{ task.error ?? task.note }}</p>
    <p v-else-if="!place && task.status === 'blocked' && task.depends_on.length" class="muted truncate">
      {{ t('tasks.after', { keys: task.depends_on.join(', ') }) }}
    </p>
    <p v-if="place" class="row wrap stacked">
      <StackMark :position="place.position" :size="place.stack.length" />
      <span v-if="place.under.length" class="muted truncate">{{
        t('tasks.after', { keys: place.under.join(', ') })
      }}</span>
    </p>
    <div v-if="proposed || task.rebasing || task.priority !== 'standard'" class="row wrap">
      <ToneBadge v-if="task.rebasing" tone="info">{{ t('tasks.rebasing') }}</ToneBadge>
      <ToneBadge v-if="proposed" tone="warning">{{ t('tasks.proposed') }}</ToneBadge>
      <PriorityBadge :priority="task.priority" />
    </div>
    <div v-if="proposed" class="row above">
      <NButton v-for="move in answers" :key="move.name" size="tiny" @click="move.run">{{ move.label }}</NButton>
    </div>
  </article>
</template>

<style scoped>
.card {
  position: relative;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  padding: 6px 10px 10px;
  background: var(--raised);
}
.card:hover {
  border-color: var(--border-strong);
}
.top {
  height: 26px;
  margin-inline-end: -4px;
  gap: 6px;
  font-size: 12px;
}
.title {
  color: inherit;
  font-weight: 500;
}
.title::after {
  position: absolute;
  inset: 0;
  content: '';
}
.clamped {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
p {
  font-size: 12px;
}
.stacked {
  row-gap: 0;
}
.above,
.top :deep(button) {
  position: relative;
  z-index: 1;
}
</style>
