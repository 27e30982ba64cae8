<script setup lang="ts">
import type { Schemas } from '@/api/types'
import StatusBadge from '@/components/StatusBadge.vue'
import { t } from '@/i18n'
import MemoryCard from './MemoryCard.vue'

defineProps<{ briefing: Schemas['BriefingView'] }>()
</script>

<template>
  <MemoryCard :by="[briefing.model]" :time="briefing.created_at" :text="briefing.error ?? briefing.text">
    <template #badges>
      <h3>{{ t(`memory.enums.milestone.${briefing.milestone}`) }}</h3>
      <StatusBadge v-if="briefing.status !== 'done'" :status="briefing.status" />
    </template>
  </MemoryCard>
</template>
