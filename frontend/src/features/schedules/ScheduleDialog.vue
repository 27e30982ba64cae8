<script setup lang="ts">
import { computed } from 'vue'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import ChoiceCards from '@/components/ChoiceCards.vue'
import TextField from '@/components/TextField.vue'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

const { schedule } = defineProps<{ schedule?: Schemas['ScheduleView'] }>()
const { project } = useProject()
const [draft, discard] = useDraft(`schedule.${schedule?.id ?? project.value.id}`, () => ({
  name: schedule?.name ?? '',
  brief: schedule?.brief ?? '',
  cron: schedule?.cron ?? '0 6 * * MON',
  time_zone: schedule?.time_zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  action: schedule?.action ?? 'propose',
}))
const actions = computed(() =>
  (['propose', 'start'] as const).map((value) => ({
    value,
    label: t(`schedules.enums.action.${value}`),
    hint: t(`schedules.enums.actionHint.${value}`),
  })),
)

async function save() {
  await (schedule
    ? api.PATCH('/api/schedules/{schedule_id}', { params: { path: { schedule_id: schedule.id } }, body: draft.value })
    : api.POST('/api/schedules', { body: { project_id: project.value.id, ...draft.value } }))
  discard()
}
</script>

<template>
  <ActionDialog
    :title="schedule ? t('schedules.edit') : t('schedules.add')"
    :submit="t('common.enums.action.save')"
    :perform="save"
  >
    <TextField v-model="draft.name" autofocus required :label="t('schedules.name')" />
    <TextField v-model="draft.brief" type="textarea" required :label="t('schedules.brief')" />
    <TextField v-model="draft.cron" required :label="t('schedules.cron')" :hint="t('schedules.cronHint')" />
    <TextField v-model="draft.time_zone" required :label="t('schedules.timeZone')" />
    <ChoiceCards v-model="draft.action" :label="t('schedules.action')" :options="actions" />
  </ActionDialog>
</template>
