<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api, download } from '@/api/client'
import PageSection from '@/components/PageSection.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

const { project } = useProject()
const save = useAction(() => {
  const params = { path: { project_id: project.value.id } }
  const reply = api.GET('/api/projects/{project_id}/export', { params, parseAs: 'blob' })
  return download(reply, `${project.value.name}.zip`)
})
</script>

<template>
  <PageSection :title="t('archives.export')">
    <div class="panel padded row">
      <p class="grow muted">{{ t('archives.exportHint') }}</p>
      <NButton size="small" :loading="save.pending" @click="save.run()">{{ t('archives.download') }}</NButton>
    </div>
  </PageSection>
</template>
