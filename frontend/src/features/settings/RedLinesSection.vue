<script setup lang="ts">
import { api, bodyOf } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'
import RedLinesForm from './RedLinesForm.vue'

defineProps<{ readonly: boolean }>()
const { project, inProject } = useProject()
const lines = useLive({
  key: () => project.value.id,
  load: (project_id) => bodyOf(api.GET('/api/projects/{project_id}/red-lines', { params: { path: { project_id } } })),
  when: (event) => inProject(event) && event.type === 'project.red_lines_changed',
})
</script>

<template>
  <PageSection :title="t('settings.redLines.title')" :description="t('settings.redLines.hint')">
    <LiveContent v-slot="{ data }" :live="lines">
      <RedLinesForm :lines="data" :readonly :reload="lines.refresh" />
    </LiveContent>
  </PageSection>
</template>
