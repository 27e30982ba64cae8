<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import AdminFields from './AdminFields.vue'
import OrganisationFields from './OrganisationFields.vue'

const { organisation } = defineProps<{ organisation: Schemas['OrganisationView'] }>()
const params = { path: { organisation_id: organisation.id } }
const patch = (body: Schemas['OrganisationChange']) =>
  api.PATCH('/api/organisations/{organisation_id}', { params, body })
const addAdmin = (body: Schemas['NewAdmin']) =>
  api.POST('/api/organisations/{organisation_id}/admins', { params, body })
const change = useAction(patch)

const edited = ref<Pick<Schemas['OrganisationView'], 'name' | 'borrows_workers' | 'borrows_model'>>()
const admin = ref<Schemas['NewAdmin']>()

function edit() {
  const { name, borrows_workers, borrows_model } = organisation
  edited.value = { name, borrows_workers, borrows_model }
}
</script>

<template>
  <tr>
    <td>
      <div class="row">
        <span :class="{ muted: organisation.suspended }">{{ organisation.name }}</span>
        <ToneBadge v-if="!organisation.is_tenant">{{ t('organisations.yours') }}</ToneBadge>
        <ToneBadge v-if="organisation.suspended" tone="warning">{{ t('organisations.suspended') }}</ToneBadge>
      </div>
    </td>
    <td>{{ organisation.users }}</td>
    <td>{{ organisation.projects }}</td>
    <td>
      <ToneBadge v-if="!organisation.has_workers" tone="warning">{{ t('organisations.none') }}</ToneBadge>
      <span v-else>{{ organisation.borrows_workers ? t('organisations.lent') : t('organisations.own') }}</span>
    </td>
    <td>
      <span v-if="!organisation.borrows_model">{{ t('organisations.own') }}</span>
      <span v-else-if="organisation.has_servers_model">{{ t('organisations.lent') }}</span>
      <ToneBadge v-else tone="warning" :title="t('organisations.lendModelHint')">{{
        t('organisations.withheld')
      }}</ToneBadge>
    </td>
    <td class="controls">
      <div class="row">
        <NButton size="small" quaternary @click="edit">{{ t('organisations.edit') }}</NButton>
        <template v-if="organisation.is_tenant">
          <NButton size="small" quaternary @click="admin = { username: '', password: '' }">{{
            t('organisations.addAdmin')
          }}</NButton>
          <NButton v-if="organisation.suspended" size="small" @click="change.run({ suspended: false })">{{
            t('organisations.resume')
          }}</NButton>
          <ConfirmedButton
            v-else
            :label="t('organisations.suspend')"
            :title="t('organisations.suspendNamed', organisation)"
            :description="t('organisations.suspendHint')"
            :perform="() => patch({ suspended: true })"
          />
        </template>
      </div>
      <ActionDialog
        v-if="edited"
        :title="organisation.name"
        :submit="t('organisations.save')"
        :perform="patch.bind(null, edited)"
        @close="edited = undefined"
      >
        <OrganisationFields v-model="edited" :tenant="organisation.is_tenant" />
      </ActionDialog>
      <ActionDialog
        v-if="admin"
        :title="t('organisations.addAdminTo', organisation)"
        :submit="t('organisations.addAdmin')"
        :perform="addAdmin.bind(null, admin)"
        @close="admin = undefined"
      >
        <AdminFields v-model="admin" />
      </ActionDialog>
    </td>
  </tr>
</template>
