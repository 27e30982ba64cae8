<script setup lang="ts">
import { computed } from 'vue'
import SelectBox from '@/components/SelectBox.vue'
import { useAssignments } from '@/features/models/useAssignments'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import type { Role } from './chart'
import DrawerSection from './DrawerSection.vue'
import { useTeam } from './useTeam'

const props = defineProps<{ role: Role }>()
const session = useSession()
const { activity } = useTeam()
const { assigned, options, assign } = useAssignments()
const inUse = computed(() => activity.data?.get(props.role.id)?.model ?? t('models.noModel'))
</script>

<template>
  <DrawerSection :title="t('models.model')" :description="t('team.modelHint', { model: inUse })">
    <SelectBox
      :model-value="assigned('organisation', role.name)?.model_id ?? ''"
      :options="options('organisation', role.name)"
      :aria-label="t('team.model')"
      :disabled="!session.isAdmin"
      @update:model-value="assign.run('organisation', role.name, $event)"
    />
  </DrawerSection>
</template>
