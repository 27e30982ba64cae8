<script setup lang="ts">
import { computed } from 'vue'
import { allPages, api } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'
import type { Document } from './documents'
import RemarkCard from './RemarkCard.vue'

const props = defineProps<{ stageId: string; documents: Document[] }>()

const decisions = useLive({
  key: () => props.stageId,
  load: (stage_id) =>
    allPages((query) => api.GET('/api/stages/{stage_id}/decisions', { params: { path: { stage_id }, query } })),
  when: (event) => event.stage_id === props.stageId && !event.task_id,
})
const entries = computed(() =>
  [
    ...props.documents.map(({ id, author, version, created_at }) => ({
      id,
      version,
      created_at,
      username: author,
      verdict: 'write',
      comment: '',
      remarks: [],
      waived: [],
      superseded: false,
    })),
    ...(decisions.data ?? []),
  ].sort((first, second) => Date.parse(second.created_at) - Date.parse(first.created_at)),
)
</script>

<template>
  <section v-if="entries.length" class="stack" :aria-label="t('stages.history')">
    <h2>{{ t('stages.history') }}</h2>
    <LiveContent :live="decisions">
      <ol>
        <li v-for="entry in entries" :key="entry.id" class="stack" :class="entry.verdict">
          <div>
            <p>{{ t(`stages.enums.verdict.${entry.verdict}`, { name: entry.username, version: entry.version }) }}</p>
            <p v-if="entry.waived.length" class="waived">
              {{ t('stages.waivedKeys', { keys: entry.waived.join(', ') }) }}
            </p>
            <RelativeTime class="muted" :time="entry.created_at" />
            <span v-if="entry.superseded" class="muted"> · {{ t('checkpoints.superseded') }}</span>
          </div>
          <RemarkCard v-if="entry.comment" :remark="{ quote: '', text: entry.comment }" />
          <RemarkCard v-for="(remark, index) in entry.remarks" :key="index" :remark />
        </li>
      </ol>
    </LiveContent>
  </section>
</template>

<style scoped>
ol {
  margin: 0;
  padding: 0 0 0 4px;
  list-style: none;
}
li {
  --gap: 6px;
  position: relative;
  padding: 0 0 14px 16px;
  overflow-wrap: anywhere;
}
li:not(:last-child)::before {
  position: absolute;
  inset: 10px auto -10px 0;
  border-left: 1px solid var(--border);
  content: '';
}
li::after {
  position: absolute;
  top: 6px;
  left: -3px;
  width: 7px;
  height: 7px;
  border-radius: 50%;
  background: var(--border-strong);
  content: '';
}
.approve::after {
  background: var(--success);
}
.reject::after {
  background: var(--danger);
}
.waived {
  color: var(--warning);
}
time {
  font-size: 12px;
}
</style>
