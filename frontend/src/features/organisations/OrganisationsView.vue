<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageHeader from '@/components/PageHeader.vue'
import TablePanel from '@/components/TablePanel.vue'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import AdminFields from './AdminFields.vue'
import OrganisationFields from './OrganisationFields.vue'
import OrganisationRow from './OrganisationRow.vue'

const organisations = useLive({
  load: () => allPages((query) => api.GET('/api/organisations', { params: { query } })),
  when: about('organisation'),
})
const blank = { name: '', username: '', password: '', borrows_workers: false, borrows_model: false }
const added = ref<Schemas['NewOrganisation']>()
const add = (body: Schemas['NewOrganisation']) => api.POST('/api/organisations', { body })
</script>

<template>
  <div class="page">
    <PageHeader :title="t('shell.organisations')" :description="t('organisations.hint')">
      <NButton type="primary" @click="added = { ...blank }">{{ t('organisations.add') }}</NButton>
    </PageHeader>
    <LiveContent v-slot="{ data }" :live="organisations">
      <TablePanel :label="t('shell.organisations')">
        <thead>
          <tr>
            <th>{{ t('organisations.name') }}</th>
            <th>{{ t('shell.users') }}</th>
            <th>{{ t('shell.projects') }}</th>
            <th>{{ t('shell.workers') }}</th>
            <th>{{ t('shell.models') }}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          <OrganisationRow v-for="organisation in data" :key="organisation.id" :organisation />
        </tbody>
      </TablePanel>
    </LiveContent>
    <ActionDialog
      v-if="added"
      :title="t('organisations.add')"
      :submit="t('organisations.add')"
      :perform="add.bind(null, added)"
      @close="added = undefined"
    >
      <OrganisationFields v-model="added" tenant><AdminFields v-model="added" /></OrganisationFields>
    </ActionDialog>
  </div>
</template>
