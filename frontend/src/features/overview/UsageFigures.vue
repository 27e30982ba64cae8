<script setup lang="ts">
import { computed } from 'vue'
import { allPages, api } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import BudgetList from '@/features/budgets/BudgetList.vue'
import { useProject } from '@/features/project/context'
import { costOf, count } from '@/features/usage/amounts'
import DiscardedNote from '@/features/usage/DiscardedNote.vue'
import EffortEstimate from '@/features/usage/EffortEstimate.vue'
import FigureList from '@/features/usage/FigureList.vue'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'

const { project, scope, inProject } = useProject()
const usage = useLive({
  key: () => scope.value,
  load: (query) => allPages((page) => api.GET('/api/usage', { params: { query: { ...query, ...page } } })),
  when: inProject,
})
const total = computed(() => usage.data?.[0])
</script>

<template>
  <PageSection :title="t('overview.usage')">
    <LiveContent :live="usage">
      <template v-if="total">
        <FigureList
          :figures="{
            [t('overview.tokensIn')]: count(total.input_tokens),
            [t('overview.tokensOut')]: count(total.output_tokens),
            [t('overview.cost')]: costOf(total),
          }"
        />
        <DiscardedNote :discarded="total.discarded" />
        <p v-if="total.unpriced_calls" class="muted">
          {{ t('overview.unpriced', { unpriced: total.unpriced_calls, calls: total.calls }) }}
        </p>
      </template>
      <p v-else class="muted">{{ t('overview.noUsage') }}</p>
    </LiveContent>
    <BudgetList v-if="!project.demo" :holder="{ iteration_id: scope.iteration_id }" :scopes="['iteration']" />
    <EffortEstimate with-actual />
  </PageSection>
</template>

<style scoped>
dl ~ p {
  font-size: 12px;
}
</style>
