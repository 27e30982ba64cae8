<script setup lang="ts">
import { ref, useTemplateRef } from 'vue'
import { t } from '@/i18n'
import MarkdownView from '@/markdown/MarkdownView.vue'
import type { Plan } from './documents'
import PlanGraph from './PlanGraph.vue'

const props = defineProps<{ plan: Plan }>()
const body = useTemplateRef('body')
const selected = ref<string>()

function select(key: string) {
  selected.value = key
  body.value?.rows[props.plan.tasks.findIndex((task) => task.key === key)]?.scrollIntoView({ block: 'nearest' })
}
</script>

<template>
  <div class="plan stack">
    <PlanGraph :tasks="plan.tasks" @select="select" />
    <div class="panel rows" tabindex="0">
      <table class="table" :aria-label="t('stages.plan.title')">
        <thead>
          <tr>
            <th v-for="column in ['key', 'title', 'role', 'depends_on', 'requirements']" :key="column">
              {{ t(`stages.enums.column.${column}`) }}
            </th>
          </tr>
        </thead>
        <tbody ref="body">
          <tr v-for="task in plan.tasks" :key="task.key" :class="{ selected: task.key === selected }">
            <td class="mono key">{{ task.key }}</td>
            <td class="task">
              <strong>{{ task.title }}</strong>
              <MarkdownView v-if="task.description" class="muted" compact :source="task.description" />
            </td>
            <td class="key">{{ task.role }}</td>
            <td class="mono">{{ task.depends_on?.join(', ') || '–' }}</td>
            <td class="mono">{{ task.requirements?.join(', ') || '–' }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </div>
</template>

<style scoped>
.plan {
  font-size: 13px;
}
.rows {
  overflow-x: auto;
}
td {
  vertical-align: baseline;
}
.key {
  white-space: nowrap;
}
.task {
  width: 62%;
  min-width: 260px;
}
strong {
  font-weight: 550;
}
.selected {
  background: var(--accent-soft);
}
</style>
