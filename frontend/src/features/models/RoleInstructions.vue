<script setup lang="ts">
import { Pencil } from '@lucide/vue'
import { ref } from 'vue'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import IconButton from '@/components/IconButton.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import TablePanel from '@/components/TablePanel.vue'
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import { useSession } from '@/stores/session'
import { listRoles, roleName } from './team'

const session = useSession()
const roles = useLive({ load: listRoles, when: about('role') })
const edited = ref<Schemas['RoleView']>()

const save = ({ id, instructions }: Schemas['RoleView']) =>
  api.PATCH('/api/roles/{role_id}', { params: { path: { role_id: id } }, body: { instructions } })
</script>

<template>
  <PageSection :title="t('models.instructions')" :description="t('models.instructionsHint')">
    <LiveContent v-slot="{ data }" :live="roles">
      <TablePanel :label="t('models.instructions')">
        <thead>
          <tr>
            <th>{{ t('models.role') }}</th>
            <th>{{ t('models.instructions') }}</th>
            <td v-if="session.isAdmin" />
          </tr>
        </thead>
        <tbody>
          <tr v-for="role in data" :key="role.id">
            <th scope="row">{{ roleName(role.name) }}</th>
            <td class="instructions" :class="{ muted: !role.instructions }">
              {{ role.instructions || t('models.unset') }}
            </td>
            <td v-if="session.isAdmin" class="controls">
              <IconButton
                :icon="Pencil"
                :label="t('models.editNamed', { name: roleName(role.name) })"
                @click="edited = { ...role }"
              />
            </td>
          </tr>
        </tbody>
      </TablePanel>
    </LiveContent>
    <ActionDialog
      v-if="edited"
      :title="roleName(edited.name)"
      :description="edited.purpose"
      :submit="t('common.enums.action.save')"
      :perform="save.bind(null, edited)"
      @close="edited = undefined"
    >
      <TextField v-model="edited.instructions" :label="t('models.instructions')" type="textarea" :rows="6" />
    </ActionDialog>
  </PageSection>
</template>

<style scoped>
tbody th {
  width: 160px;
  font-weight: 500;
}
.instructions {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
