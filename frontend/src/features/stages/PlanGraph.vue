<script setup lang="ts">
import { computed, defineAsyncComponent } from 'vue'
import type { Plan } from './documents'

const TaskGraph = defineAsyncComponent(() => import('@/features/tasks/TaskGraph.vue'))

const props = defineProps<{ tasks: Plan['tasks'] }>()
defineEmits<{ select: [key: string] }>()
const nodes = computed(() => props.tasks.map(({ key, title, depends_on = [] }) => ({ key, title, depends_on })))
</script>

<template>
  <div class="graph"><TaskGraph :tasks="nodes" @select="$emit('select', $event)" /></div>
</template>

<style scoped>
.graph {
  height: 380px;
}
</style>
