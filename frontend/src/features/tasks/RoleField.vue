<script setup lang="ts">
import { computed } from 'vue'
import { allPages, api } from '@/api/client'
import FormField from '@/components/FormField.vue'
import SelectBox from '@/components/SelectBox.vue'
import { useLive } from '@/live/useLive'

const props = defineProps<{ label: string; disabled?: boolean; /** Names the choice of no role. */ unset?: string }>()
const role = defineModel<string>({ required: true })
const roles = useLive({ load: () => allPages((query) => api.GET('/api/roles', { params: { query } })) })
const options = computed(() => [
  ...(props.unset ? [{ value: '', label: props.unset }] : []),
  ...(roles.data?.map(({ name }) => name) ?? [role.value])
    .filter((name) => name && name !== 'leader')
    .map((name) => ({ value: name, label: name })),
])
</script>

<template>
  <FormField v-slot="{ control }" :label><SelectBox v-bind="control" v-model="role" :options :disabled /></FormField>
</template>
