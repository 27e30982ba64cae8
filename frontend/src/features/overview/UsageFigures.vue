<script setup lang="ts">
import { computed } from 'vue'
import { allPages, api } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import { useProject } from '@/features/project/context'
import { n, t } from '@/i18n'
import { useLive } from '@/live/useLive'

const { scope, inProject } = useProject()
const usage = useLive({
  key: () => scope.value,
  load: (query) => allPages((page) => api.GET('/api/usage', { params: { query: { ...query, ...page } } })),
  when: inProject,
})
const total = computed(() => usage.data?.[0])
const tokens = (count: number) => n(count, { notation: 'compact', maximumFractionDigits: 1 })

function price(cost: number | null, unpriced: number) {
  if (cost === null) return t('overview.unknown')
  const dollars = n(cost, {
    style: 'currency',
    currency: 'USD',
    currencyDisplay: 'narrowSymbol',
    maximumFractionDigits: cost < 0.1 ? 4 : 2,
  })
  return unpriced ? `≥ ${dollars}` : dollars
}
</script>

<template>
  <PageSection :title="t('overview.usage')">
    <LiveContent :live="usage">
      <template v-if="total">
        <dl>
          <div>
            <dt class="muted">{{ t('overview.tokensIn') }}</dt>
            <dd>{{ tokens(total.input_tokens) }}</dd>
          </div>
          <div>
            <dt class="muted">{{ t('overview.tokensOut') }}</dt>
            <dd>{{ tokens(total.output_tokens) }}</dd>
          </div>
          <div>
            <dt class="muted">{{ t('overview.cost') }}</dt>
            <dd>{{ price(total.cost, total.unpriced_calls) }}</dd>
          </div>
        </dl>
        <p v-if="total.unpriced_calls" class="muted">
          {{ t('overview.unpriced', { unpriced: total.unpriced_calls, calls: total.calls }) }}
        </p>
      </template>
      <p v-else class="muted">{{ t('overview.noUsage') }}</p>
    </LiveContent>
  </PageSection>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 12px;
  margin: 0;
}
dt,
dl + p {
  font-size: 12px;
}
dd {
  margin: 0;
  font-size: 16px;
  font-variant-numeric: tabular-nums;
  font-weight: 550;
}
</style>
