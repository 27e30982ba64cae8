<script setup lang="ts">
import PageHeader from '@/components/PageHeader.vue'
import { t } from '@/i18n'
</script>

<template>
  <div class="page"><PageHeader :title="t('project.enums.tab.code')" /></div>
</template>
