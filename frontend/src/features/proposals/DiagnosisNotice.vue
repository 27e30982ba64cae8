<script setup lang="ts">
import { Stethoscope } from '@lucide/vue'
import LinkButton from '@/components/LinkButton.vue'
import NoticeBox from '@/components/NoticeBox.vue'
import { t } from '@/i18n'
import { useProposal } from './proposals'

const props = defineProps<{ proposalId: string }>()
// It is not found until the leader has answered, and never if the leader fails.
const found = useProposal(() => props.proposalId)
</script>

<template>
  <NoticeBox v-if="found.data?.status === 'open'" tone="accent" :icon="Stethoscope">
    <p class="reason" tabindex="0">{{ t('proposals.diagnosed', { text: found.data.text }) }}</p>
    <template v-if="found.data.diff" #actions>
      <LinkButton
        size="small"
        :to="{
          name: 'proposal',
          params: { projectId: found.data.project_id, proposalId },
          query: { iteration: found.data.iteration_id },
        }"
        >{{ t('proposals.seeProposal') }}</LinkButton
      >
    </template>
  </NoticeBox>
</template>
