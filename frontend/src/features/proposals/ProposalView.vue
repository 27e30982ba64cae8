<script setup lang="ts">
import LiveContent from '@/components/LiveContent.vue'
import PageHeader from '@/components/PageHeader.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { useNextInInbox } from '@/features/inbox/useNextInInbox'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import NotFoundView from '@/shell/NotFoundView.vue'
import LeaderProposal from './LeaderProposal.vue'
import ProposalDesk from './ProposalDesk.vue'
import { isLeaders, useProposal } from './proposals'

const props = defineProps<{ proposalId: string }>()
const { project } = useProject()
const proposal = useProposal(() => props.proposalId)
const goOn = useNextInInbox()

async function afterDecision() {
  await proposal.refresh()
  await goOn({ proposal_id: props.proposalId })
}
</script>

<template>
  <LiveContent v-slot="{ data }" :live="proposal">
    <NotFoundView v-if="data.project_id !== project.id" />
    <div v-else-if="isLeaders(data)" class="page narrow stack">
      <PageHeader :title="data.title" :description="t(`proposals.enums.kind.${data.kind}`)">
        <template #badges><StatusBadge :status="data.status" /></template>
      </PageHeader>
      <LeaderProposal :proposal="data" :after-decision />
    </div>
    <ProposalDesk v-else :proposal="data" :reload="proposal.refresh" />
  </LiveContent>
</template>
