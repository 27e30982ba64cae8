<script setup lang="ts">
import type { Task } from '@/api/types'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'

defineProps<{ priority: Task['priority'] }>()
</script>

<template>
  <ToneBadge v-if="priority !== 'standard'" :tone="priority === 'critical' ? 'danger' : 'neutral'">
    {{ t(`common.enums.priority.${priority}`) }}
  </ToneBadge>
</template>
