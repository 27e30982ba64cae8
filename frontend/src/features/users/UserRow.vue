<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, watch } from 'vue'
import { api } from '@/api/client'
import type { Schemas, User } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useAction } from '@/composables/useAction'
import NewPasswordField from '@/features/auth/NewPasswordField.vue'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'

const { user } = defineProps<{ user: User }>()
const session = useSession()
const resetting = ref(false)
const password = ref('')
watch(resetting, () => (password.value = ''))

const patch = (body: Schemas['UserChange']) =>
  api.PATCH('/api/users/{user_id}', { params: { path: { user_id: user.id } }, body })
const change = useAction(patch)
const roleOf = (admin: boolean) => (admin ? t('users.admin') : t('users.member'))
</script>

<template>
  <tr>
    <td>
      <div class="row">
        <span :class="{ muted: user.disabled }">{{ user.username }}</span>
        <ToneBadge v-if="user.id === session.user?.id">{{ t('users.you') }}</ToneBadge>
        <ToneBadge v-if="user.disabled" tone="warning">{{ t('users.disabled') }}</ToneBadge>
      </div>
    </td>
    <td>{{ roleOf(user.is_admin) }}</td>
    <td class="muted"><RelativeTime :time="user.created_at" /></td>
    <td class="controls">
      <div v-if="user.id !== session.user?.id" class="row">
        <NButton size="small" quaternary @click="change.run({ is_admin: !user.is_admin })">{{
          user.is_admin ? t('users.demote') : t('users.promote')
        }}</NButton>
        <NButton size="small" quaternary @click="resetting = true">{{ t('users.reset') }}</NButton>
        <NButton v-if="user.disabled" size="small" quaternary @click="change.run({ disabled: false })">{{
          t('users.enable')
        }}</NButton>
        <ConfirmedButton
          v-else
          :label="t('users.disable')"
          :title="t('users.disableNamed', user)"
          :description="t('users.disableHint')"
          :perform="() => patch({ disabled: true })"
        />
      </div>
      <ActionDialog
        v-if="resetting"
        :title="t('users.resetNamed', user)"
        :description="t('users.resetHint')"
        :submit="t('users.reset')"
        :perform="() => patch({ password })"
        @close="resetting = false"
      >
        <NewPasswordField v-model="password" :label="t('account.newPassword')" />
      </ActionDialog>
    </td>
  </tr>
</template>
