<script setup lang="ts">
import { api, bodyOf } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import CritiqueNotice from '@/features/stages/CritiqueNotice.vue'
import { useDocuments } from '@/features/stages/documents'
import FindingList from '@/features/stages/FindingList.vue'
import StageDocument from '@/features/stages/StageDocument.vue'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import MarkdownView from '@/markdown/MarkdownView.vue'
import type { InboxItem } from './items'

const { item } = defineProps<{ item: InboxItem }>()
const documents = useDocuments(() => (item.kind === 'stage_review' ? item.stage_id : null))
const iteration = useLive({
  key: () => (item.kind === 'stage_review' ? null : item.iteration_id),
  load: (iteration_id) => bodyOf(api.GET('/api/iterations/{iteration_id}', { params: { path: { iteration_id } } })),
  when: about('iteration'),
})
</script>

<template>
  <LiveContent v-slot="{ data }" :live="documents">
    <template v-for="document in data.slice(-1)" :key="document.id">
      <FindingList :findings="document.findings" />
      <CritiqueNotice v-if="document.critique" :critique="document.critique" />
      <StageDocument
        class="panel padded"
        :markdown="document.markdown"
        :plan="document.plan"
        :number="item.stage ?? 0"
      />
    </template>
  </LiveContent>
  <LiveContent v-slot="{ data }" :live="iteration">
    <p>{{ t(`stages.enums.purpose.${item.stage}`) }}</p>
    <div class="panel padded stack" style="--gap: 8px">
      <h3 class="muted">{{ t('overview.brief') }}</h3>
      <MarkdownView compact :source="data.brief" />
    </div>
  </LiveContent>
</template>
