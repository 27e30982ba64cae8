<script setup lang="ts">
import PageHeader from '@/components/PageHeader.vue'
import { t } from '@/i18n'

defineProps<{ number: number }>()
</script>

<template>
  <div class="page"><PageHeader :title="t('project.enums.tab.stage')" /></div>
</template>
