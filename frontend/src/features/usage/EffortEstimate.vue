<script setup lang="ts">
import { computed } from 'vue'
import { api, bodyOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import ProblemAlert from '@/components/ProblemAlert.vue'
import TablePanel from '@/components/TablePanel.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'
import { count, dollars, duration } from './amounts'

const props = defineProps<{ withActual?: boolean }>()
const { project, scope, inProject } = useProject()
const forecast = useLive({
  key: () => (project.value.demo ? null : scope.value), // A recording costs nothing.
  load: (query) => bodyOf(api.GET('/api/usage/estimate', { params: { query } })),
  when: inProject,
})
const estimate = computed(() => forecast.data?.estimate)

const rows = computed(() => {
  const shown: Record<string, Schemas['Effort']> = {}
  if (estimate.value) shown[estimate.value.basis ? t('usage.estimate') : t('usage.guess')] = estimate.value
  if (props.withActual && forecast.data?.actual.tokens) shown[t('usage.actual')] = forecast.data.actual
  return shown
})
</script>

<template>
  <ProblemAlert :problem="forecast.problem" />
  <div v-if="estimate" class="stack estimate">
    <TablePanel :label="t('usage.estimate')">
      <thead>
        <tr>
          <th>{{ t('usage.laterStages') }}</th>
          <th class="number">{{ t('usage.tokens') }}</th>
          <th class="number">{{ t('usage.cost') }}</th>
          <th class="number">{{ t('usage.time') }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(effort, name) in rows" :key="name">
          <th scope="row">{{ name }}</th>
          <td class="number">{{ count(effort.tokens) }}</td>
          <td class="number">{{ dollars(effort.cost) }}</td>
          <td class="number">{{ duration(effort.seconds) }}</td>
        </tr>
      </tbody>
    </TablePanel>
    <p class="muted">
      {{ t('usage.forTasks', estimate.tasks) }}
      {{ estimate.basis ? t('usage.basis', { basis: estimate.basis }) : t('usage.noBasis') }}
    </p>
  </div>
</template>

<style scoped>
.estimate {
  gap: 6px;
}
.estimate :is(th, td) {
  padding: 6px 8px;
  white-space: nowrap;
}
tbody th {
  font-weight: 500;
}
p {
  font-size: 12px;
}
</style>
