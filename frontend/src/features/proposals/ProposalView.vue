<script setup lang="ts">
import LiveContent from '@/components/LiveContent.vue'
import { useProject } from '@/features/project/context'
import NotFoundView from '@/shell/NotFoundView.vue'
import ProposalDesk from './ProposalDesk.vue'
import { useProposal } from './proposals'

const props = defineProps<{ proposalId: string }>()
const { project } = useProject()
const proposal = useProposal(() => props.proposalId)
</script>

<template>
  <LiveContent v-slot="{ data }" :live="proposal">
    <ProposalDesk v-if="data.project_id === project.id" :proposal="data" :reload="proposal.refresh" />
    <NotFoundView v-else />
  </LiveContent>
</template>
