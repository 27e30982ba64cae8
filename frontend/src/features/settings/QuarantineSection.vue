<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '@/api/client'
import PageSection from '@/components/PageSection.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

defineProps<{ readonly: boolean }>()
const { project, refresh } = useProject()

const lift = useAction(async (test: string) => {
  const body = { tests: project.value.quarantined.filter((each) => each !== test) }
  await api.PUT('/api/projects/{project_id}/quarantine', { params: { path: { project_id: project.value.id } }, body })
  await refresh()
})
</script>

<template>
  <PageSection
    :title="t('settings.quarantine')"
    :description="project.quarantined.length ? t('settings.quarantineHint') : t('settings.noQuarantine')"
  >
    <div v-if="project.quarantined.length" class="panel padded stack">
      <div v-for="test in project.quarantined" :key="test" class="row">
        <code class="grow truncate" :title="test">{{ test }}</code>
        <NButton v-if="!readonly" size="small" :disabled="lift.pending" @click="lift.run(test)">{{
          t('settings.lift')
        }}</NButton>
      </div>
    </div>
  </PageSection>
</template>
