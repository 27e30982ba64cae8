<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api/client'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import FormDialog from '@/features/stages/FormDialog.vue'
import { isLive } from '@/features/stages/gates'
import { t } from '@/i18n'

const { project, iteration, currentStage, canReview, isOwner, refresh } = useProject()
const confirming = ref<'shorten' | 'abandon'>()
const canShorten = computed(() => iteration.value.track === 'full' && currentStage.value === 0 && !project.value.demo)

const act = useAction(async (step: 'pause' | 'shorten' | 'abandon') => {
  await api.POST(`/api/iterations/{iteration_id}/${step}`, { params: { path: { iteration_id: iteration.value.id } } })
  await refresh()
  confirming.value = undefined
})
</script>

<template>
  <template v-if="canReview && isLive(iteration, project)">
    <NButton v-if="canShorten" size="small" @click="confirming = 'shorten'">{{
      t('overview.enums.step.shorten.action')
    }}</NButton>
    <NButton v-if="iteration.status === 'open'" size="small" :disabled="act.pending" @click="act.run('pause')">{{
      t('overview.pause')
    }}</NButton>
    <NButton v-if="isOwner" size="small" @click="confirming = 'abandon'">{{
      t('overview.enums.step.abandon.action')
    }}</NButton>
  </template>
  <FormDialog
    v-if="confirming"
    show
    :title="t(`overview.enums.step.${confirming}.title`)"
    :confirm="t(`overview.enums.step.${confirming}.action`)"
    :danger="confirming === 'abandon'"
    :action="{ pending: act.pending }"
    @update:show="confirming = undefined"
    @submit="act.run(confirming)"
  >
    <p>{{ t(`overview.enums.step.${confirming}.text`) }}</p>
  </FormDialog>
</template>
