<script setup lang="ts">
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { api, asUpload } from '@/api/client'
import ActionDialog from '@/components/ActionDialog.vue'
import LiveContent from '@/components/LiveContent.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import SkillRow from './SkillRow.vue'
import { useSkills } from './skills'

const session = useSession()
const skills = useSkills()
const chosen = shallowRef<File>()
const upload = useAction(
  async (file: File, replace: boolean) => {
    chosen.value = file
    await api.POST('/api/skills', asUpload(file, { replace: String(replace) }))
    await skills.refresh()
  },
  { inline: true },
)
const picker = useFileDialog({ accept: '.md,.zip,.skill', multiple: false, reset: true })
picker.onChange((files) => files?.[0] && upload.run(files[0], false))
</script>

<template>
  <ActionDialog :title="t('team.skills')" :description="t('team.skill.hint')" :submit="t('team.bundle.done')">
    <LiveContent v-slot="{ data }" :live="skills">
      <ul v-if="data.length" class="panel">
        <SkillRow v-for="skill in data" :key="skill.id" :skill />
      </ul>
      <p v-else class="muted">{{ t('team.skill.none') }}</p>
    </LiveContent>
    <ProblemAlert :problem="upload.problem">
      <NButton v-if="chosen && upload.problem?.code === 'name_taken'" size="small" @click="upload.run(chosen, true)">{{
        t('team.skill.replace')
      }}</NButton>
    </ProblemAlert>
    <div v-if="session.isAdmin">
      <NButton :loading="upload.pending" @click="picker.open()">{{ t('team.skill.upload') }}</NButton>
    </div>
  </ActionDialog>
</template>

<style scoped>
ul {
  max-height: 50vh;
  margin: 0;
  padding: 0;
  overflow: auto;
  list-style: none;
}
</style>
