<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import ScheduleDialog from './ScheduleDialog.vue'

type Schedule = Schemas['ScheduleView']

defineProps<{ readonly: boolean }>()
const { project, inProject } = useProject()
const schedules = useLive({
  key: () => project.value.id,
  load: (project_id) => allPages((page) => api.GET('/api/schedules', { params: { query: { project_id, ...page } } })),
  when: (event) => inProject(event) && about('schedule')(event),
})
const editing = ref<{ schedule?: Schedule }>()
const named = ({ id }: Schedule) => ({ params: { path: { schedule_id: id } } })
const run = useAction((schedule: Schedule) => api.POST('/api/schedules/{schedule_id}/run', named(schedule)))
const toggle = useAction((schedule: Schedule) =>
  api.PATCH('/api/schedules/{schedule_id}', { ...named(schedule), body: { enabled: !schedule.enabled } }),
)
const remove = (schedule: Schedule) => api.DELETE('/api/schedules/{schedule_id}', named(schedule))
</script>

<template>
  <PageSection :title="t('schedules.title')" :description="t('schedules.hint')">
    <template #actions>
      <NButton v-if="!readonly" size="small" @click="editing = {}">{{ t('schedules.add') }}</NButton>
    </template>
    <LiveContent v-slot="{ data }" :live="schedules">
      <article v-for="schedule in data" :key="schedule.id" class="panel padded stack" :aria-label="schedule.name">
        <div class="row">
          <strong>{{ schedule.name }}</strong>
          <code>{{ schedule.cron }}</code>
          <span class="muted grow">{{ schedule.time_zone }}</span>
          <ToneBadge>{{ t(`schedules.enums.action.${schedule.action}`) }}</ToneBadge>
          <span v-if="schedule.next_at">{{ t('schedules.next') }} <RelativeTime :time="schedule.next_at" /></span>
          <ToneBadge v-else>{{ t('schedules.off') }}</ToneBadge>
        </div>
        <p v-if="schedule.last_at" class="muted">
          <RelativeTime :time="schedule.last_at" />: {{ schedule.last_result }}
        </p>
        <div v-if="!readonly" class="row">
          <NButton size="small" @click="run.run(schedule)">{{ t('schedules.run') }}</NButton>
          <NButton size="small" @click="editing = { schedule }">{{ t('common.enums.action.edit') }}</NButton>
          <NButton size="small" @click="toggle.run(schedule)">{{
            schedule.enabled ? t('schedules.turnOff') : t('schedules.turnOn')
          }}</NButton>
          <ConfirmedButton
            :label="t('common.enums.action.delete')"
            :title="schedule.name"
            :description="t('schedules.removal')"
            :perform="() => remove(schedule)"
          />
        </div>
      </article>
      <p v-if="!data.length" class="panel padded muted">{{ t('schedules.none') }}</p>
    </LiveContent>
    <ScheduleDialog v-if="editing" :schedule="editing.schedule" @close="editing = undefined" />
  </PageSection>
</template>
