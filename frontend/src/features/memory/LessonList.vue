<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import CheckBox from '@/components/CheckBox.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import type { Tone } from '@/components/statuses'
import ToneBadge from '@/components/ToneBadge.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import LessonDialog from './LessonDialog.vue'
import MemoryCard from './MemoryCard.vue'

type Lesson = Schemas['LessonView']
const TONES: Record<Lesson['status'], Tone> = { proposed: 'warning', accepted: 'success', retired: 'neutral' }

const { project, canReview, inProject } = useProject()
const lessons = useLive({
  key: () => project.value.id,
  load: (project_id) => allPages((page) => api.GET('/api/lessons', { params: { query: { project_id, ...page } } })),
  when: (event) => inProject(event) && about('lesson')(event),
})
const retiredToo = ref(false)
const shown = computed(() => (lessons.data ?? []).filter((each) => retiredToo.value || each.status !== 'retired'))
const editable = computed(() => canReview.value && !project.value.archived)
const editing = ref<{ lesson?: Lesson }>()
const decide = useAction(({ id }: Lesson, status: 'accepted' | 'retired') =>
  api
    .PATCH('/api/lessons/{lesson_id}', { params: { path: { lesson_id: id } }, body: { status } })
    .then(lessons.refresh),
)
const origin = ({ author, iteration_number: number }: Lesson) => [
  author,
  number !== null && t('project.iterationNumber', { number }),
]
</script>

<template>
  <PageSection :title="t('memory.lessons')" :description="t('memory.lessonsHint')">
    <template #actions>
      <CheckBox
        v-if="lessons.data?.some((each) => each.status === 'retired')"
        v-model="retiredToo"
        :label="t('memory.retiredToo')"
      />
      <NButton v-if="editable" size="small" @click="editing = {}">{{ t('memory.addLesson') }}</NButton>
    </template>
    <LiveContent :live="lessons">
      <MemoryCard
        v-for="lesson in shown.toReversed()"
        :key="lesson.id"
        :by="origin(lesson)"
        :time="lesson.created_at"
        :text="lesson.text"
      >
        <template #badges>
          <ToneBadge :tone="TONES[lesson.status]">{{ t(`memory.enums.status.${lesson.status}`) }}</ToneBadge>
          <ToneBadge v-if="lesson.always">{{ t('memory.always') }}</ToneBadge>
        </template>
        <div v-if="editable" class="row">
          <NButton v-if="lesson.status !== 'accepted'" size="small" @click="decide.run(lesson, 'accepted')">{{
            t('memory.accept')
          }}</NButton>
          <NButton size="small" @click="editing = { lesson }">{{ t('common.enums.action.edit') }}</NButton>
          <NButton v-if="lesson.status !== 'retired'" size="small" @click="decide.run(lesson, 'retired')">{{
            t('memory.retire')
          }}</NButton>
        </div>
      </MemoryCard>
      <p v-if="!shown.length" class="panel padded muted">{{ t('memory.noLessons') }}</p>
    </LiveContent>
    <LessonDialog v-if="editing" :lesson="editing.lesson" @close="editing = undefined" />
  </PageSection>
</template>
