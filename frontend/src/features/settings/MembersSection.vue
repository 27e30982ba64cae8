<script setup lang="ts">
import { X } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { computed, reactive } from 'vue'
import { useRouter } from 'vue-router'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import LiveContent from '@/components/LiveContent.vue'
import PageSection from '@/components/PageSection.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import SelectBox from '@/components/SelectBox.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import { useSession } from '@/stores/session'

const { project, isOwner, inProject } = useProject()
const session = useSession()
const router = useRouter()
const path = computed(() => ({ project_id: project.value.id }))
const members = useLive({
  key: () => path.value,
  load: (path) => allPages((query) => api.GET('/api/projects/{project_id}/members', { params: { path, query } })),
  when: (event) => inProject(event) && about('member', 'project')(event),
})
const roles = computed(() =>
  (['reviewer', 'viewer'] as const).map((value) => ({ value, label: t(`common.enums.role.${value}`) })),
)
const invited = reactive<Schemas['NewMember']>({ username: '', role: 'reviewer' })

const put = (body: Schemas['NewMember']) =>
  api.PUT('/api/projects/{project_id}/members', { params: { path: path.value }, body })
const setRole = useAction(put)
const add = useAction(() => put(invited).then(() => (invited.username = '')), { inline: true })

async function remove(user_id: string) {
  await api.DELETE('/api/projects/{project_id}/members/{user_id}', { params: { path: { ...path.value, user_id } } })
  if (user_id === session.user?.id) await router.push({ name: 'projects' })
}
</script>

<template>
  <PageSection :title="t('settings.members')" :description="t('settings.membersHint')">
    <LiveContent v-slot="{ data }" :live="members">
      <div class="panel" role="list">
        <div v-for="{ user_id, username, role } in data" :key="user_id" class="row member" role="listitem">
          <span class="grow truncate">{{ username }}</span>
          <template v-if="isOwner && role !== 'owner'">
            <SelectBox
              quiet
              :model-value="role"
              :options="roles"
              :aria-label="t('settings.roleOf', { username })"
              @update:model-value="setRole.run({ username, role: $event })"
            />
            <ConfirmedButton
              :icon="X"
              :label="t('settings.remove')"
              :title="t('settings.removeMember', { username })"
              :description="t('settings.removeHint')"
              :perform="() => remove(user_id)"
            />
          </template>
          <span v-else class="muted">{{ t(`common.enums.role.${role}`) }}</span>
          <ConfirmedButton
            v-if="!isOwner && user_id === session.user?.id"
            :label="t('settings.leave')"
            :title="t('settings.leave')"
            :description="t('settings.leaveHint')"
            :perform="() => remove(user_id)"
          />
        </div>
      </div>
    </LiveContent>
    <form v-if="isOwner" class="row" @submit.prevent="add.run()">
      <NInput
        v-model:value="invited.username"
        class="grow"
        :placeholder="t('auth.username')"
        :input-props="{ 'aria-label': t('auth.username'), required: true, autocomplete: 'off' }"
      />
      <SelectBox v-model="invited.role" :options="roles" :aria-label="t('settings.newRole')" />
      <NButton attr-type="submit" :loading="add.pending">{{ t('settings.addMember') }}</NButton>
    </form>
    <ProblemAlert :problem="add.problem" />
  </PageSection>
</template>

<style scoped>
.member {
  min-height: 40px;
  padding: 0 16px;
}
.member + .member {
  border-top: 1px solid var(--border);
}
</style>
