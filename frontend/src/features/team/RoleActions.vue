<script setup lang="ts">
import { Copy, Download, Trash2 } from '@lucide/vue'
import { api, bodyOf } from '@/api/client'
import IconButton from '@/components/IconButton.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { isReader, type Role } from './chart'
import { exportTeam, ofRole } from './roles'
import { useTeam } from './useTeam'

const props = defineProps<{ role: Role }>()
defineEmits<{ remove: [] }>()
const { live, select } = useTeam()
const save = useAction(() => exportTeam(props.role))
const duplicate = useAction(async () => {
  const { roles } = await bodyOf(api.POST('/api/roles/{role_id}/duplicate', { ...ofRole(props.role), body: {} }))
  await live.refresh()
  await select(roles[0])
})
</script>

<template>
  <IconButton v-if="!isReader(role)" :icon="Copy" :label="t('team.duplicate')" @click="duplicate.run()" />
  <IconButton :icon="Download" :label="t('team.export')" @click="save.run()" />
  <IconButton v-if="!role.built_in" :icon="Trash2" :label="t('common.enums.action.delete')" @click="$emit('remove')" />
</template>
