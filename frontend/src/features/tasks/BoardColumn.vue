<script setup lang="ts">
import { useVirtualizer } from '@tanstack/vue-virtual'
import { computed, ref, useTemplateRef } from 'vue'
import type { Task } from '@/api/types'
import TaskCard from './TaskCard.vue'
import type { StackPlace } from './useStacks'
import type { Move } from './useTaskMoves'

const props = defineProps<{ name: string; tasks: Task[]; stacks: Map<string, StackPlace>; drops: Move[] }>()
defineEmits<{ lift: [task: Task]; edit: [task: Task] }>()
const scroller = useTemplateRef('scroller')
const hovered = ref<Move['name']>()
const list = useVirtualizer(
  computed(() => {
    const { tasks } = props
    return {
      count: tasks.length,
      getScrollElement: () => scroller.value,
      getItemKey: (index: number) => tasks[index]?.id ?? index,
      estimateSize: () => 84,
      overscan: 3,
    }
  }),
)
const cards = computed(() =>
  list.value.getVirtualItems().flatMap(({ index, start }) => {
    const task = props.tasks[index]
    return task ? [{ index, start, task }] : []
  }),
)
</script>

<template>
  <section class="column" :aria-label="name">
    <h2 class="row">
      {{ name }}<span class="muted">{{ tasks.length }}</span>
    </h2>
    <div ref="scroller" class="cards">
      <div :style="{ height: `${list.getTotalSize()}px` }">
        <div
          v-for="{ index, start, task } in cards"
          :key="task.id"
          :ref="(element) => list.measureElement(element as Element)"
          class="place"
          :data-index="index"
          :style="{ top: `${start}px` }"
        >
          <TaskCard :task :place="stacks.get(task.id)" @dragstart="$emit('lift', task)" @edit="$emit('edit', task)" />
        </div>
      </div>
    </div>
    <div v-if="drops.length" class="drops">
      <div
        v-for="move in drops"
        :key="move.name"
        :class="{ hovered: hovered === move.name }"
        @dragover.prevent="hovered = move.name"
        @dragleave="hovered = undefined"
        @drop.prevent="((hovered = undefined), move.run())"
      >
        {{ move.label }}
      </div>
    </div>
  </section>
</template>

<style scoped>
.column {
  position: relative;
  display: flex;
  flex: 1 0 146px;
  flex-direction: column;
  min-width: 0;
  border-radius: var(--radius-large);
  background: var(--subtle);
}
h2 {
  padding: 10px 12px;
  font-size: 13px;
}
h2 span {
  font-weight: 400;
}
.cards {
  position: relative;
  flex: 1;
  overflow-y: auto;
}
.place {
  position: absolute;
  width: 100%;
  padding: 0 6px 6px;
}
.drops {
  position: absolute;
  z-index: 2;
  display: grid;
  gap: 6px;
  inset: 36px 6px 6px;
}
.drops div {
  display: grid;
  place-items: center;
  border: 1px dashed var(--accent);
  border-radius: var(--radius-large);
  background: color-mix(in srgb, var(--surface) 90%, transparent);
  color: var(--accent);
  font-weight: 500;
}
.drops .hovered {
  border-style: solid;
  background: var(--accent-soft);
}
@media (width < 640px) {
  .column {
    flex-basis: 240px;
  }
}
</style>
