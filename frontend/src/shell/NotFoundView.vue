<script setup lang="ts">
import { Compass } from '@lucide/vue'
import EmptyState from '@/components/EmptyState.vue'
import LinkButton from '@/components/LinkButton.vue'
import { usePageTitle } from '@/composables/usePageTitle'
import { t } from '@/i18n'

usePageTitle(() => t('shell.notFound'))
</script>

<template>
  <EmptyState :icon="Compass" :title="t('shell.notFound')" :description="t('shell.notFoundHint')">
    <LinkButton :to="{ name: 'inbox' }">{{ t('shell.toInbox') }}</LinkButton>
  </EmptyState>
</template>
