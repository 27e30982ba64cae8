<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api/client'
import ActionDialog from '@/components/ActionDialog.vue'
import PageSection from '@/components/PageSection.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useProject } from '@/features/project/context'
import SourceFields from '@/features/projects/SourceFields.vue'
import { credentialsOf, noAccess, type Access } from '@/features/projects/sourceForm'
import { t } from '@/i18n'

defineProps<{ readonly: boolean }>()
const { project } = useProject()
const form = ref<{ repository: string; access: Access }>()

function save(repository: string, access: Access) {
  const body = { repository, credentials: credentialsOf(access) }
  return api.PUT('/api/projects/{project_id}/source', { params: { path: { project_id: project.value.id } }, body })
}
</script>

<template>
  <PageSection :title="t('settings.source')" :description="t('settings.sourceHint')">
    <div class="panel padded row wrap">
      <code v-if="project.source" class="grow truncate" :title="project.source">{{ project.source }}</code>
      <p v-else class="grow muted">{{ t('settings.noSource') }}</p>
      <ToneBadge>{{ project.default_branch }}</ToneBadge>
      <ToneBadge v-if="project.has_credentials">{{ t('settings.hasCredentials') }}</ToneBadge>
      <NButton v-if="!readonly" size="small" @click="form = { repository: project.source ?? '', access: noAccess() }">{{
        t('settings.changeSource')
      }}</NButton>
    </div>
    <ActionDialog
      v-if="form"
      :title="t('settings.changeSource')"
      :description="t('settings.changeSourceHint')"
      :submit="t('common.enums.action.save')"
      :perform="save.bind(null, form.repository, form.access)"
      @close="form = undefined"
    >
      <SourceFields v-model:repository="form.repository" v-model:access="form.access" />
    </ActionDialog>
  </PageSection>
</template>
