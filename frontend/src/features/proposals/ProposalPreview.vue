<script setup lang="ts">
import LiveContent from '@/components/LiveContent.vue'
import LeaderProposal from './LeaderProposal.vue'
import { isLeaders, useProposal } from './proposals'
import ProposalText from './ProposalText.vue'

const props = defineProps<{ proposalId: string }>()
const proposal = useProposal(() => props.proposalId)
</script>

<template>
  <LiveContent v-slot="{ data }" :live="proposal">
    <LeaderProposal v-if="isLeaders(data)" :proposal="data" :after-decision="proposal.refresh" />
    <ProposalText v-else :proposal="data" />
  </LiveContent>
</template>
