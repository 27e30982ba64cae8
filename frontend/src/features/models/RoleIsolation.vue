<script setup lang="ts">
import { Pencil } from '@lucide/vue'
import { ref } from 'vue'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import FormField from '@/components/FormField.vue'
import IconButton from '@/components/IconButton.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import SelectBox from '@/components/SelectBox.vue'
import TablePanel from '@/components/TablePanel.vue'
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import { useSession } from '@/stores/session'
import { listTaskRoles, roleName } from './team'
import { LISTED_HOSTS, MACHINE, tierName, tierOptions } from './tiers'

type Draft = Omit<Schemas['RoleView'], 'hosts'> & { hosts: string }

const session = useSession()
const roles = useLive({
  load: listTaskRoles,
  when: about('role'),
})
const edited = ref<Draft>()

const save = ({ id, tier, hosts }: Draft) =>
  api.PATCH('/api/roles/{role_id}', {
    params: { path: { role_id: id } },
    body: { tier, hosts: tier === LISTED_HOSTS ? (hosts.toLowerCase().match(/[^\s,]+/g) ?? []) : [] },
  })
</script>

<template>
  <PageSection :title="t('models.isolation')" :description="t('models.isolationHint')">
    <LiveContent v-slot="{ data }" :live="roles">
      <TablePanel :label="t('models.isolation')">
        <thead>
          <tr>
            <th>{{ t('models.role') }}</th>
            <th>{{ t('models.tier') }}</th>
            <td v-if="session.isAdmin" />
          </tr>
        </thead>
        <tbody>
          <tr v-for="role in data" :key="role.id">
            <th scope="row">{{ roleName(role.name) }}</th>
            <td>
              {{ tierName(role.tier) }}
              <div v-if="role.tier === LISTED_HOSTS" class="muted">{{ role.hosts.join(', ') }}</div>
            </td>
            <td v-if="session.isAdmin" class="controls">
              <IconButton
                :icon="Pencil"
                :label="t('models.isolateNamed', { name: roleName(role.name) })"
                @click="edited = { ...role, hosts: role.hosts.join('\n') }"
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
      <FormField
        v-slot="{ control }"
        :label="t('models.tier')"
        :hint="edited.tier === MACHINE ? t('models.machineHint') : undefined"
      >
        <SelectBox v-model="edited.tier" v-bind="control" :options="tierOptions(MACHINE)" />
      </FormField>
      <TextField
        v-if="edited.tier === LISTED_HOSTS"
        v-model="edited.hosts"
        :label="t('models.hosts')"
        :hint="t('models.hostsHint')"
        type="textarea"
        required
      />
    </ActionDialog>
  </PageSection>
</template>

<style scoped>
tbody th {
  width: 160px;
  font-weight: 500;
}
</style>
