<script setup lang="ts">
import EventLog from '@/features/audit/EventLog.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

const { project } = useProject()
</script>

<template>
  <EventLog :title="t('project.enums.tab.activity')" :project-id="project.id" />
</template>
