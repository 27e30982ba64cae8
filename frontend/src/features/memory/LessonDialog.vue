<script setup lang="ts">
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import CheckBox from '@/components/CheckBox.vue'
import TextField from '@/components/TextField.vue'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

const { lesson } = defineProps<{ lesson?: Schemas['LessonView'] }>()
const { project } = useProject()
const [draft, discard] = useDraft(`lesson.${lesson?.id ?? project.value.id}`, () => ({
  text: lesson?.text ?? '',
  always: lesson?.always ?? false,
}))

async function save() {
  await (lesson
    ? api.PATCH('/api/lessons/{lesson_id}', { params: { path: { lesson_id: lesson.id } }, body: draft.value })
    : api.POST('/api/lessons', { body: { project_id: project.value.id, ...draft.value } }))
  discard()
}
</script>

<template>
  <ActionDialog
    :title="lesson ? t('memory.editLesson') : t('memory.addLesson')"
    :submit="t('common.enums.action.save')"
    :disabled="!draft.text.trim()"
    :perform="save"
  >
    <TextField v-model="draft.text" type="textarea" autofocus :label="t('memory.lesson')" :hint="t('memory.wording')" />
    <CheckBox v-model="draft.always" :label="t('memory.always')" :hint="t('memory.alwaysHint')" />
  </ActionDialog>
</template>
