<script setup lang="ts">
import { useTimeoutFn } from '@vueuse/core'
import { computed, ref } from 'vue'
import type { Task } from '@/api/types'
import { t } from '@/i18n'
import BoardColumn from './BoardColumn.vue'
import { COLUMNS, destinationOf, tasksIn, type Column } from './columns'
import { useStacks } from './useStacks'
import { isPriority, PRIORITIES, useTaskMoves, type Move } from './useTaskMoves'

const props = defineProps<{ tasks: Task[] }>()
defineEmits<{ edit: [task: Task] }>()
const { moves } = useTaskMoves()
const stacks = useStacks(() => props.tasks[0]?.iteration_id)
const liftedId = ref<string>()
const lifted = computed(() => props.tasks.find(({ id }) => id === liftedId.value))
const columns = computed(() => COLUMNS.map((column) => ({ column, cards: tasksIn(column, props.tasks, stacks.value) })))

// Chromium gives a drag up if its card is covered while it starts.
const lift = useTimeoutFn((task: Task) => (liftedId.value = task.id), 0, { immediate: false })

function putDown() {
  lift.stop()
  liftedId.value = undefined
}

function dropsIn(column: Column): Move[] {
  const task = lifted.value
  if (!task) return []
  const drops = moves(task).filter((move) => destinationOf(move, task) === column)
  if (!drops.some(({ name }) => isPriority(name))) return drops
  const stay = { name: task.priority, label: t('tasks.keep'), run: putDown }
  return drops.toSpliced(PRIORITIES.indexOf(task.priority), 0, stay)
}
</script>

<template>
  <!-- A card that changes column in mid-drag sends no `dragend`. -->
  <div class="board" @dragend="putDown" @drop="putDown" @pointerup="putDown">
    <BoardColumn
      v-for="{ column, cards } in columns"
      :key="column"
      :name="t(`tasks.enums.column.${column}`)"
      :tasks="cards"
      :stacks
      :drops="dropsIn(column)"
      @lift="lift.start"
      @edit="$emit('edit', $event)"
    />
  </div>
</template>

<style scoped>
.board {
  display: flex;
  height: 100%;
  gap: 8px;
  overflow-x: auto;
}
</style>
