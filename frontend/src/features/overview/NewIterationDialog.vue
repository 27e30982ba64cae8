<script setup lang="ts">
import { useRouter } from 'vue-router'
import { api, bodyOf } from '@/api/client'
import type { Iteration } from '@/api/types'
import TextField from '@/components/TextField.vue'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import ActionDialog from '@/components/ActionDialog.vue'
import { t } from '@/i18n'
import TrackChoice from './TrackChoice.vue'

const router = useRouter()
const { project, linkTo } = useProject()
const [draft, discard] = useDraft(`iteration.${project.value.id}`, () => ({
  brief: '',
  track: 'full' as Iteration['track'],
}))

async function create() {
  const { id } = await bodyOf(api.POST('/api/iterations', { body: { project_id: project.value.id, ...draft.value } }))
  discard()
  await router.push(linkTo('project', {}, { iteration: id }))
}
</script>

<template>
  <ActionDialog
    :title="t('overview.newIteration')"
    :submit="t('overview.create')"
    :perform="create"
    :disabled="!draft.brief.trim()"
  >
    <TextField
      v-model="draft.brief"
      type="textarea"
      :rows="5"
      :label="t('overview.wanted')"
      :hint="t('overview.startsFrom', { branch: project.default_branch })"
    />
    <TrackChoice v-model="draft.track" />
  </ActionDialog>
</template>
