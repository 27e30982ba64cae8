<script setup lang="ts">
import LiveContent from '@/components/LiveContent.vue'
import { useProposal } from './proposals'
import ProposalText from './ProposalText.vue'

const props = defineProps<{ proposalId: string }>()
const proposal = useProposal(() => props.proposalId)
</script>

<template>
  <LiveContent v-slot="{ data }" :live="proposal"><ProposalText :proposal="data" /></LiveContent>
</template>
