<script setup lang="ts">
import LiveContent from '@/components/LiveContent.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import LeaderProposal from './LeaderProposal.vue'
import { useProposal } from './proposals'

// One of the leader's proposals, to embed on any page, inside a project or not.
const props = defineProps<{ proposalId: string }>()
const proposal = useProposal(() => props.proposalId)
</script>

<template>
  <LiveContent v-slot="{ data }" :live="proposal">
    <section class="panel padded stack" :aria-label="data.title">
      <div class="row">
        <strong class="grow">{{ data.title }}</strong>
        <StatusBadge :status="data.status" />
      </div>
      <LeaderProposal :proposal="data" :after-decision="proposal.refresh" />
    </section>
  </LiveContent>
</template>

<style scoped>
section {
  --gap: 10px;
  overflow-wrap: anywhere;
}
</style>
