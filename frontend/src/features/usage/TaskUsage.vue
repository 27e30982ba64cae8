<script setup lang="ts">
import { computed, ref } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import LiveContent from '@/components/LiveContent.vue'
import TablePanel from '@/components/TablePanel.vue'
import BudgetList from '@/features/budgets/BudgetList.vue'
import { n, t } from '@/i18n'
import { useLive } from '@/live/useLive'
import { costOf, count, dollars, sumOfCosts } from './amounts'
import DiscardedNote from './DiscardedNote.vue'
import FigureList from './FigureList.vue'

const { taskId } = defineProps<{ taskId: string }>()
const listed = ref(false)
const calls = useLive({
  key: () => taskId,
  load: (task_id) => allPages((page) => api.GET('/api/usage/calls', { params: { query: { task_id, ...page } } })),
  when: (event) => event.task_id === taskId,
})

const totalOf = (some: Schemas['ModelCallView'][]) => ({
  tokens: some.reduce((sum, call) => sum + call.input_tokens + call.output_tokens, 0),
  cost: sumOfCosts(some),
  unpriced_calls: some.filter(({ cost }) => cost === null).length,
})

const figures = computed(() => {
  const all = calls.data ?? []
  const total = totalOf(all)
  return {
    [t('usage.calls')]: n(all.length),
    [t('usage.tokens')]: count(total.tokens),
    [t('usage.cost')]: costOf(total),
  }
})
</script>

<template>
  <div class="stack">
    <LiveContent v-slot="{ data }" :live="calls">
      <template v-if="data.length">
        <FigureList :figures />
        <DiscardedNote :discarded="totalOf(data.filter((call) => call.discarded))" />
        <details @toggle="listed = ($event.target as HTMLDetailsElement).open">
          <summary class="muted">{{ t('usage.eachCall') }}</summary>
          <TablePanel v-if="listed" class="calls" :label="t('usage.eachCall')">
            <thead>
              <tr>
                <th>{{ t('usage.enums.column.model') }}</th>
                <th class="number">{{ t('usage.in') }}</th>
                <th class="number">{{ t('usage.out') }}</th>
                <th class="number">{{ t('usage.cost') }}</th>
              </tr>
            </thead>
            <tbody>
              <tr v-for="call in data" :key="call.id">
                <td>{{ call.model }}</td>
                <td class="number" :title="`${t('usage.cached')}: ${n(call.cached_tokens)}`">
                  {{ count(call.input_tokens) }}
                </td>
                <td class="number">{{ count(call.output_tokens) }}</td>
                <td class="number">{{ dollars(call.cost) }}</td>
              </tr>
            </tbody>
          </TablePanel>
        </details>
      </template>
      <p v-else class="muted">{{ t('usage.noCalls') }}</p>
    </LiveContent>
    <BudgetList :holder="{ task_id: taskId }" :scopes="['task']" />
  </div>
</template>

<style scoped>
summary {
  cursor: pointer;
}
.calls {
  max-height: 260px;
  margin-top: 6px;
  font-size: 12px;
}
.calls :is(th, td) {
  padding: 4px 8px;
}
.number {
  white-space: nowrap;
}
</style>
