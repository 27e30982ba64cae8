<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import CheckBox from '@/components/CheckBox.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageHeader from '@/components/PageHeader.vue'
import TablePanel from '@/components/TablePanel.vue'
import TextField from '@/components/TextField.vue'
import NewPasswordField from '@/features/auth/NewPasswordField.vue'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import UserRow from './UserRow.vue'

const users = useLive({
  load: () => allPages((query) => api.GET('/api/users', { params: { query } })),
  when: about('user'),
})
const added = ref<Schemas['NewUser']>()
const add = (body: Schemas['NewUser']) => api.POST('/api/users', { body })
</script>

<template>
  <div class="page">
    <PageHeader :title="t('shell.users')" :description="t('users.hint')">
      <NButton type="primary" @click="added = { username: '', password: '', is_admin: false }">{{
        t('users.add')
      }}</NButton>
    </PageHeader>
    <LiveContent v-slot="{ data }" :live="users">
      <TablePanel :label="t('shell.users')">
        <thead>
          <tr>
            <th>{{ t('auth.username') }}</th>
            <th>{{ t('users.role') }}</th>
            <th>{{ t('users.added') }}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          <UserRow v-for="user in data" :key="user.id" :user />
        </tbody>
      </TablePanel>
    </LiveContent>
    <ActionDialog
      v-if="added"
      :title="t('users.add')"
      :submit="t('users.add')"
      :perform="add.bind(null, added)"
      @close="added = undefined"
    >
      <TextField
        v-model="added.username"
        :label="t('auth.username')"
        autocomplete="off"
        autocapitalize="none"
        required
      />
      <NewPasswordField v-model="added.password" :label="t('auth.password')" />
      <CheckBox v-model="added.is_admin" :label="t('users.admin')" :hint="t('users.adminHint')" />
    </ActionDialog>
  </div>
</template>
