<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { t } from '@/i18n'
import MarkdownView from '@/markdown/MarkdownView.vue'
import NoticeBox from '@/components/NoticeBox.vue'

defineProps<{ findings: string[] }>()
</script>

<template>
  <NoticeBox v-if="findings.length" tone="warning" :icon="TriangleAlert" :title="t('stages.findings', findings.length)">
    <ul>
      <li v-for="(finding, index) in findings" :key="index"><MarkdownView compact :source="finding" /></li>
    </ul>
  </NoticeBox>
</template>

<style scoped>
ul {
  margin: 0;
  padding-left: 16px;
}
</style>
