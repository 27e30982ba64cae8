<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { api, newest } from '@/api/client'
import CheckBox from '@/components/CheckBox.vue'
import LinkList from '@/components/LinkList.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'

const PAGE = 10

const { project, inProject, linkTo } = useProject()
const decidedToo = ref(false)
const wanted = ref(PAGE)
const read = (count: number, status?: 'open') =>
  newest(count, (page) =>
    api.GET('/api/proposals', { params: { query: { project_id: project.value.id, status, ...page } } }),
  )
const proposals = useLive({
  async load() {
    const [all, open] = await Promise.all([read(wanted.value), read(wanted.value, 'open')])
    return { all, open }
  },
  when: (event) => inProject(event) && about('proposal')(event),
})
watch(wanted, proposals.refresh)
const shown = computed(() => proposals.data?.[decidedToo.value ? 'all' : 'open'])
</script>

<template>
  <PageSection v-if="proposals.data?.all.items.length || proposals.problem" :title="t('proposals.title')">
    <template #actions><CheckBox v-model="decidedToo" :label="t('proposals.decidedToo')" /></template>
    <LiveContent :live="proposals">
      <LinkList v-if="shown?.items.length">
        <RouterLink
          v-for="each in shown.items"
          :key="each.id"
          class="row"
          :to="linkTo('proposal', { proposalId: each.id })"
        >
          <span class="grow">
            <span class="line truncate">{{ each.title }}</span>
            <small class="line truncate muted">{{ t(`proposals.enums.kind.${each.kind}`) }} · {{ each.author }}</small>
          </span>
          <RelativeTime class="muted" :time="each.created_at" />
          <StatusBadge :status="each.status" />
        </RouterLink>
      </LinkList>
      <p v-else class="panel padded muted">{{ t('proposals.noneOpen') }}</p>
      <NButton v-if="shown?.more" size="small" @click="wanted += PAGE">{{ t('common.enums.action.more') }}</NButton>
    </LiveContent>
  </PageSection>
</template>

<style scoped>
.line {
  display: block;
}
small {
  font-size: 12px;
}
</style>
