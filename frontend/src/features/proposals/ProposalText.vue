<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import NoticeBox from '@/components/NoticeBox.vue'
import OutsideLink from '@/components/OutsideLink.vue'
import { t } from '@/i18n'
import type { Proposal } from './proposals'

const { proposal } = defineProps<{ proposal: Proposal }>()
const origin = computed(() => t(`proposals.enums.origin.${proposal.kind}`, { author: proposal.author }))
</script>

<template>
  <p v-if="proposal.kind === 'scheduled'" class="muted">{{ origin }}</p>
  <NoticeBox v-else tone="warning" :icon="TriangleAlert">
    <p>{{ origin }} {{ t('proposals.untrusted') }}</p>
    <p v-if="proposal.url">
      <OutsideLink :url="proposal.url">{{ proposal.url }}</OutsideLink>
    </p>
  </NoticeBox>
  <!-- Not Markdown, which could hide from the reader what an agent would be told. -->
  <article v-if="proposal.text" class="panel padded">{{ proposal.text }}</article>
</template>

<style scoped>
article {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
