<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import type { Schemas } from '@/api/types'
import NoticeBox from '@/components/NoticeBox.vue'
import { t } from '@/i18n'

defineProps<{ failures: Schemas['Imported']['failures'] }>()
</script>

<template>
  <NoticeBox v-if="failures.length" tone="warning" :icon="TriangleAlert" :title="t('team.bundle.failures')">
    <p v-for="({ part, cause }, index) in failures" :key="index">
      <code>{{ part }}</code>: {{ cause }}
    </p>
  </NoticeBox>
</template>
