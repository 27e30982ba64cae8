<script setup lang="ts">
import { useRouter } from 'vue-router'
import { api, bodyOf } from '@/api/client'
import type { Iteration } from '@/api/types'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import FormDialog from '@/features/stages/FormDialog.vue'
import { t } from '@/i18n'

const show = defineModel<boolean>('show', { required: true })
const router = useRouter()
const { project, linkTo } = useProject()
const [draft, discard] = useDraft(`iteration.${project.value.id}`, () => ({
  brief: '',
  track: 'full' as Iteration['track'],
}))

const create = useAction(
  async () => {
    const { id } = await bodyOf(api.POST('/api/iterations', { body: { project_id: project.value.id, ...draft.value } }))
    discard()
    await router.push(linkTo('project', {}, { iteration: id }))
  },
  { inline: true },
)
</script>

<template>
  <FormDialog
    v-model:show="show"
    :title="t('overview.newIteration')"
    :confirm="t('overview.create')"
    :action="create"
    :incomplete="!draft.brief.trim()"
    @submit="create.run()"
  >
    <TextField
      v-model="draft.brief"
      type="textarea"
      :rows="5"
      :label="t('overview.wanted')"
      :hint="t('overview.startsFrom', { branch: project.default_branch })"
    />
    <div class="tracks" role="radiogroup" :aria-label="t('overview.track')">
      <label v-for="track in ['full', 'short']" :key="track" class="panel">
        <span class="row"
          ><input v-model="draft.track" type="radio" name="track" :value="track" />{{
            t(`overview.enums.track.${track}`)
          }}</span
        >
        <span class="muted">{{ t(`overview.enums.trackText.${track}`) }}</span>
      </label>
    </div>
  </FormDialog>
</template>

<style scoped>
.tracks {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: 8px;
}
label {
  display: grid;
  align-content: start;
  gap: 4px;
  padding: 10px 12px;
  cursor: pointer;
}
label:has(:checked) {
  border-color: var(--accent);
}
input {
  margin: 0;
  accent-color: var(--accent);
}
.row {
  font-weight: 550;
}
</style>
