<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import BriefingCard from './BriefingCard.vue'
import { useBriefings } from './useNewest'

defineProps<{ onlyIfAny?: boolean }>()
const { project, scope, canReview } = useProject()
const { live, showMore } = useBriefings()
const ask = useAction(() => api.POST('/api/briefings', { body: scope.value }).then(live.refresh))
</script>

<template>
  <PageSection v-if="!onlyIfAny || live.data?.items.length" :title="t('memory.briefing')">
    <template v-if="canReview && !project.archived && !project.demo" #actions>
      <NButton size="small" :loading="ask.pending" @click="ask.run()">{{ t('memory.ask') }}</NButton>
    </template>
    <LiveContent v-slot="{ data }" :live>
      <BriefingCard v-for="briefing in data.items" :key="briefing.id" :briefing />
      <p v-if="!data.items.length" class="panel padded muted">{{ t('memory.noBriefing') }}</p>
      <div v-if="data.more">
        <NButton size="small" @click="showMore">{{ t('memory.earlier') }}</NButton>
      </div>
    </LiveContent>
  </PageSection>
</template>
