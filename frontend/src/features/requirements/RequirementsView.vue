<script setup lang="ts">
import { ListChecks } from '@lucide/vue'
import { computed, ref } from 'vue'
import EmptyState from '@/components/EmptyState.vue'
import LinkButton from '@/components/LinkButton.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageHeader from '@/components/PageHeader.vue'
import SelectBox from '@/components/SelectBox.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import ChangeImpact from '@/features/changes/ChangeImpact.vue'
import { useProject } from '@/features/project/context'
import { useRequirements } from '@/features/stages/useIterationWork'
import { t } from '@/i18n'
import RequirementCard from './RequirementCard.vue'

const { iteration, linkTo } = useProject()
const requirements = useRequirements()
const filter = ref('all')

const all = computed(() => requirements.data ?? [])
const proven = computed(() => all.value.filter(({ status }) => status === 'proven').length)
const shown = computed(() => all.value.filter(({ status }) => filter.value === 'all' || filter.value === status))
const filters = computed(() =>
  ['all', 'unproven', 'proven'].map((value) => ({ value, label: t(`requirements.enums.status.${value}`) })),
)
</script>

<template>
  <div class="page">
    <PageHeader :title="t('requirements.title')" :description="t('requirements.rule')">
      <template #badges>
        <ToneBadge v-if="all.length" :tone="proven === all.length ? 'success' : 'neutral'">{{
          t('requirements.proven', { proven, total: all.length })
        }}</ToneBadge>
      </template>
      <SelectBox v-if="all.length" v-model="filter" :options="filters" :aria-label="t('requirements.filter')" />
    </PageHeader>
    <div class="stack">
      <ChangeImpact expanded />
      <LiveContent :live="requirements">
        <div v-if="shown.length" class="stack" style="--gap: 12px">
          <RequirementCard v-for="requirement in shown" :key="requirement.id" :requirement />
        </div>
        <EmptyState v-else-if="all.length" :icon="ListChecks" :title="t('requirements.noMatch')" />
        <EmptyState
          v-else-if="iteration.track === 'short'"
          :icon="ListChecks"
          :title="t('requirements.none')"
          :description="t('requirements.waived')"
        />
        <EmptyState v-else :icon="ListChecks" :title="t('requirements.none')" :description="t('requirements.comeFrom')">
          <LinkButton :to="linkTo('stage', { number: 1 })">{{ t('requirements.openStage') }}</LinkButton>
        </EmptyState>
      </LiveContent>
    </div>
  </div>
</template>
