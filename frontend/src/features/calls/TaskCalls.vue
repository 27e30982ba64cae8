<script setup lang="ts">
import { computed } from 'vue'
import { allPages, api } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'
import CallEntry from './CallEntry.vue'

const { taskId } = defineProps<{ taskId: string }>()
const calls = useLive({
  key: () => ({ task_id: taskId }),
  load: (path) => allPages((query) => api.GET('/api/tasks/{task_id}/calls', { params: { path, query } })),
  when: (event) => event.task_id === taskId,
})
const refused = computed(() => calls.data?.filter(({ status }) => status === 'refused').length ?? 0)
</script>

<template>
  <LiveContent v-if="!calls.loading" v-slot="{ data }" :live="calls">
    <details v-if="data.length">
      <summary class="muted">
        {{ [t('calls.count', data.length), refused && t('calls.refused', { n: refused })].filter(Boolean).join(' · ') }}
      </summary>
      <ol :aria-label="t('calls.title')" tabindex="0">
        <CallEntry v-for="call in data" :key="call.id" :call />
      </ol>
    </details>
  </LiveContent>
</template>

<style scoped>
ol {
  max-width: 860px;
  max-height: 40vh;
  margin: 0;
  padding: 0;
  overflow: auto;
  list-style: none;
}
</style>
