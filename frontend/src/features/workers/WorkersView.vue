<script setup lang="ts">
import { Cpu } from '@lucide/vue'
import { useIntervalFn } from '@vueuse/core'
import { allPages, api } from '@/api/client'
import EmptyState from '@/components/EmptyState.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageHeader from '@/components/PageHeader.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import TablePanel from '@/components/TablePanel.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'

const workers = useLive({
  load: () => allPages((query) => api.GET('/api/agents', { params: { query } })),
  when: about('task', 'stage', 'checks', 'attempt'),
})
// A heartbeat, or the lack of one, is no event.
useIntervalFn(workers.refreshSoon, 5000)
</script>

<template>
  <div class="page">
    <PageHeader :title="t('shell.workers')" :description="t('workers.hint')" />
    <LiveContent v-slot="{ data }" :live="workers">
      <TablePanel v-if="data.length" :label="t('shell.workers')">
        <thead>
          <tr>
            <th>{{ t('workers.name') }}</th>
            <th>{{ t('workers.health') }}</th>
            <th>{{ t('workers.sandbox') }}</th>
            <th>{{ t('workers.slots') }}</th>
            <th>{{ t('workers.seen') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="worker in data" :key="worker.id">
            <td>
              <code>{{ worker.name }}</code>
            </td>
            <td>
              <ToneBadge :tone="worker.online ? 'success' : 'danger'">{{
                worker.online ? t('workers.online') : t('workers.offline')
              }}</ToneBadge>
            </td>
            <td>
              <ToneBadge v-if="worker.sandbox === 'unconfined'" tone="warning">{{ t('workers.unconfined') }}</ToneBadge>
              <span v-else :class="{ muted: !worker.sandbox }">{{ worker.sandbox || t('workers.noCommands') }}</span>
            </td>
            <td>
              <div v-for="{ queue, busy, slots } in worker.queues" :key="queue" class="row">
                <span class="queue">{{ t(`workers.enums.queue.${queue}`) }}</span>
                <span class="meter" aria-hidden="true"><i :style="{ width: `${(100 * busy) / slots}%` }" /></span>
                <span class="muted">{{ busy }} / {{ slots }}</span>
              </div>
            </td>
            <td class="muted"><RelativeTime :time="worker.seen_at" /></td>
          </tr>
        </tbody>
      </TablePanel>
      <EmptyState v-else :icon="Cpu" :title="t('workers.none')" :description="t('workers.noneHint')" />
    </LiveContent>
  </div>
</template>

<style scoped>
.queue {
  width: 80px;
}
.meter {
  width: 80px;
  height: 4px;
  overflow: hidden;
  border-radius: 2px;
  background: var(--selected);
}
i {
  display: block;
  height: 100%;
  background: var(--accent);
}
</style>
