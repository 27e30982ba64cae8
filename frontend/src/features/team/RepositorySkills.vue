<script setup lang="ts">
import { allPages, api } from '@/api/client'
import PageSection from '@/components/PageSection.vue'
import TablePanel from '@/components/TablePanel.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'
import { requirementsOf } from './skills'

const props = defineProps<{ projectId: string }>()
const skills = useLive({
  key: () => props.projectId,
  load: (project_id) =>
    allPages((query) => api.GET('/api/projects/{project_id}/skills', { params: { path: { project_id }, query } })),
  when: (event) => event.project_id === props.projectId && event.type === 'task.merged',
})
</script>

<template>
  <PageSection v-if="skills.data?.length" :title="t('team.skills')" :description="t('team.skill.inRepository')">
    <TablePanel :label="t('team.skills')">
      <tbody>
        <tr v-for="(skill, index) in skills.data" :key="index">
          <th scope="row">{{ skill.name }}</th>
          <td v-if="skill.fault">
            <ToneBadge tone="danger">{{ t('team.skill.faulty') }}</ToneBadge> {{ skill.fault }}
          </td>
          <td v-else>{{ skill.description }} {{ requirementsOf(skill) }}</td>
        </tr>
      </tbody>
    </TablePanel>
  </PageSection>
</template>

<style scoped>
td {
  white-space: normal;
}
</style>
