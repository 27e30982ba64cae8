<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '@/api/client'
import type { Task } from '@/api/types'
import FormField from '@/components/FormField.vue'
import SelectBox from '@/components/SelectBox.vue'
import TextField from '@/components/TextField.vue'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import ActionDialog from '@/components/ActionDialog.vue'
import { t } from '@/i18n'

const props = defineProps<{ tasks: Task[] }>()
const { iteration } = useProject()
const key = ref('')
const [comment, discard] = useDraft(`repair.${iteration.value.id}`, () => '')
const choices = computed(() => [
  { value: '', label: t('stages.red.newTask') },
  ...props.tasks.map((task) => ({ value: task.key, label: `${task.key} ${task.title}` })),
])

async function order() {
  const by = key.value ? { key: key.value } : { comment: comment.value }
  await api.POST('/api/tasks/repair', { body: { iteration_id: iteration.value.id, ...by } })
  discard()
}
</script>

<template>
  <ActionDialog
    :title="t('stages.red.repair')"
    :description="t('stages.red.repairText')"
    :submit="t('stages.red.order')"
    :perform="order"
  >
    <FormField v-if="tasks.length" v-slot="{ control }" :label="t('stages.red.repairedBy')">
      <SelectBox v-model="key" v-bind="control" :options="choices" />
    </FormField>
    <TextField v-if="!key" v-model="comment" type="textarea" :label="t('stages.red.advice')" />
  </ActionDialog>
</template>
