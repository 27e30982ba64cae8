<script setup lang="ts">
import { api, bodyOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import TablePanel from '@/components/TablePanel.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'

const { worker } = defineProps<{ worker: Schemas['WorkerView'] }>()
const tones = {
  done: 'success',
  failed: 'danger',
  lost: 'warning',
  suspended: 'neutral',
  cancelled: 'neutral',
} as const

const attempts = useLive({
  key: () => worker.id,
  load: (worker_id) =>
    bodyOf(api.GET('/api/agents/{worker_id}/attempts', { params: { path: { worker_id }, query: { limit: 30 } } })),
  when: about('task', 'stage', 'checks', 'attempt', 'worker'),
})
</script>

<template>
  <PageSection :title="t('workers.historyOf', { name: worker.name })">
    <LiveContent v-slot="{ data }" :live="attempts">
      <TablePanel v-if="data.items.length" :label="t('workers.history')">
        <thead>
          <tr>
            <th>{{ t('workers.job') }}</th>
            <th>{{ t('workers.project') }}</th>
            <th>{{ t('workers.end') }}</th>
            <th>{{ t('workers.began') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ id, kind, project, end, created_at } in data.items" :key="id">
            <td>{{ t(`workers.enums.kind.${kind}`) }}</td>
            <td :class="{ muted: !project }">{{ project ?? t('workers.anotherProject') }}</td>
            <td>
              <ToneBadge :tone="end ? tones[end] : 'neutral'">{{
                t(`workers.enums.end.${end ?? 'running'}`)
              }}</ToneBadge>
            </td>
            <td class="muted"><RelativeTime :time="created_at" /></td>
          </tr>
        </tbody>
      </TablePanel>
      <p v-else class="panel padded muted">{{ t('workers.noHistory') }}</p>
    </LiveContent>
  </PageSection>
</template>
