<script setup lang="ts">
import { ref } from 'vue'
import ProjectFilter from '@/features/projects/ProjectFilter.vue'
import { useAllProjects } from '@/features/projects/projectList'
import { t } from '@/i18n'
import EventLog from './EventLog.vue'

const projects = useAllProjects()
const projectId = ref('')
</script>

<template>
  <EventLog :title="t('shell.audit')" :project-id :projects="projects.data ?? []">
    <ProjectFilter v-model="projectId" :projects="projects.data" />
  </EventLog>
</template>
