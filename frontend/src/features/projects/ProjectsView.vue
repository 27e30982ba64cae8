<script setup lang="ts">
import { FolderGit2 } from '@lucide/vue'
import { computed } from 'vue'
import EmptyState from '@/components/EmptyState.vue'
import LinkButton from '@/components/LinkButton.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageHeader from '@/components/PageHeader.vue'
import PageSection from '@/components/PageSection.vue'
import ImportButton from '@/features/archives/ImportButton.vue'
import { t } from '@/i18n'
import DemoButton from './DemoButton.vue'
import { useAllProjects } from './projectList'
import ProjectRows from './ProjectRows.vue'

const projects = useAllProjects()
const active = computed(() => projects.data?.filter((project) => !project.archived) ?? [])
const archived = computed(() => projects.data?.filter((project) => project.archived) ?? [])
</script>

<template>
  <div class="page stack">
    <PageHeader :title="t('shell.projects')">
      <DemoButton />
      <ImportButton />
      <LinkButton :to="{ name: 'new-project' }" type="primary">{{ t('shell.newProject') }}</LinkButton>
    </PageHeader>
    <LiveContent :live="projects">
      <ProjectRows v-if="active.length" :projects="active" />
      <EmptyState v-else :icon="FolderGit2" :title="t('projects.none')" :description="t('projects.noneHint')" />
      <PageSection v-if="archived.length" :title="t('project.archived')"
        ><ProjectRows :projects="archived"
      /></PageSection>
    </LiveContent>
  </div>
</template>
