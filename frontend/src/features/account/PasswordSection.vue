<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { computed, ref } from 'vue'
import { api, bodyOf } from '@/api/client'
import PageSection from '@/components/PageSection.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import NewPasswordField from '@/features/auth/NewPasswordField.vue'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'

const session = useSession()
const message = useMessage()
const blank = () => ({ current_password: '', new_password: '', repeated: '', submitted: false })
const form = ref(blank())
const differs = computed(() => form.value.submitted && form.value.repeated !== form.value.new_password)

const change = useAction(
  async () => {
    form.value.submitted = true
    if (differs.value) return
    const { current_password, new_password } = form.value
    session.signIn(
      (await bodyOf(api.POST('/api/auth/password', { body: { current_password, new_password } }))).access_token,
    )
    form.value = blank()
    message.success(t('account.changed'))
  },
  { inline: true },
)
</script>

<template>
  <PageSection :title="t('auth.password')" :description="t('account.passwordHint')">
    <form class="panel padded stack" @submit.prevent="change.run()">
      <TextField
        v-model="form.current_password"
        :label="t('account.currentPassword')"
        type="password"
        autocomplete="current-password"
        required
      />
      <NewPasswordField v-model="form.new_password" :label="t('account.newPassword')" />
      <TextField
        v-model="form.repeated"
        :label="t('auth.repeat')"
        :error="differs ? t('auth.differs') : undefined"
        type="password"
        autocomplete="new-password"
        required
      />
      <ProblemAlert :problem="change.problem" />
      <div>
        <NButton attr-type="submit" :loading="change.pending">{{ t('account.change') }}</NButton>
      </div>
    </form>
  </PageSection>
</template>
