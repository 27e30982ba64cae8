<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import type { Schemas } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import CheckBox from '@/components/CheckBox.vue'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import TextField from '@/components/TextField.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import type { Role } from './chart'
import DrawerSection from './DrawerSection.vue'
import { changeRole } from './roles'
import { useTeam } from './useTeam'

const props = defineProps<{ role: Role }>()
const session = useSession()
const { chart } = useTeam()
const editable = computed(() => session.isAdmin && !props.role.built_in && !chart.value.membersOf(props.role).length)
const form = ref<{ address: string; token: string; keep: boolean }>()
const canKeep = computed(() => props.role.has_adviser_token && form.value?.address === props.role.adviser)

function save({ address, token, keep }: NonNullable<typeof form.value>) {
  const change: Schemas['RoleChange'] = { adviser: address, adviser_token: canKeep.value && keep ? null : token }
  return changeRole(props.role, change)
}
</script>

<template>
  <DrawerSection
    v-if="editable || role.adviser"
    :title="t('team.outsideAdviser')"
    :description="t('team.adviser.hint')"
  >
    <div v-if="role.adviser" class="row wrap">
      <code>{{ role.adviser }}</code>
      <ToneBadge v-if="role.has_adviser_token">{{ t('team.adviser.hasToken') }}</ToneBadge>
    </div>
    <div v-if="editable" class="row wrap">
      <NButton size="small" @click="form = { address: role.adviser, token: '', keep: true }">{{
        role.adviser ? t('team.adviser.change') : t('team.adviser.connect')
      }}</NButton>
      <ConfirmedButton
        v-if="role.adviser"
        :label="t('team.adviser.disconnect')"
        :title="t('team.outsideAdviser')"
        :description="t('team.adviser.disconnectHint')"
        :perform="() => changeRole(role, { adviser: '' })"
      />
    </div>
    <ActionDialog
      v-if="form"
      :title="t('team.outsideAdviser')"
      :submit="t('common.enums.action.save')"
      :perform="save.bind(null, form)"
      @close="form = undefined"
    >
      <TextField
        v-model="form.address"
        :label="t('team.adviser.address')"
        :hint="t('team.adviser.addressHint')"
        autocomplete="off"
        required
      />
      <CheckBox v-if="canKeep" v-model="form.keep" :label="t('team.adviser.keepToken')" />
      <TextField
        v-if="!(canKeep && form.keep)"
        v-model="form.token"
        :label="t('team.adviser.token')"
        :hint="t('team.adviser.tokenHint')"
        type="password"
        autocomplete="new-password"
      />
    </ActionDialog>
  </DrawerSection>
</template>
