<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '@/api/client'
import type { Task } from '@/api/types'
import FormField from '@/components/FormField.vue'
import SelectBox from '@/components/SelectBox.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { useDraft } from '@/composables/useDraft'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import FormDialog from './FormDialog.vue'

const props = defineProps<{ tasks: Task[] }>()
const show = defineModel<boolean>('show', { required: true })
const { iteration } = useProject()
const key = ref('')
const [comment, discard] = useDraft(`repair.${iteration.value.id}`, () => '')
const choices = computed(() => [
  { value: '', label: t('stages.red.newTask') },
  ...props.tasks.map((task) => ({ value: task.key, label: `${task.key} ${task.title}` })),
])

const order = useAction(
  async () => {
    const by = key.value ? { key: key.value } : { comment: comment.value }
    await api.POST('/api/tasks/repair', { body: { iteration_id: iteration.value.id, ...by } })
    discard()
    show.value = false
  },
  { inline: true },
)
</script>

<template>
  <FormDialog
    v-model:show="show"
    :title="t('stages.red.repair')"
    :confirm="t('stages.red.order')"
    :action="order"
    @submit="order.run()"
  >
    <p class="muted">{{ t('stages.red.repairText') }}</p>
    <FormField v-if="tasks.length" v-slot="{ control }" :label="t('stages.red.repairedBy')">
      <SelectBox v-model="key" v-bind="control" :options="choices" />
    </FormField>
    <TextField v-if="!key" v-model="comment" type="textarea" :label="t('stages.red.advice')" />
  </FormDialog>
</template>
