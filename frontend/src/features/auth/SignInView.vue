<script setup lang="ts">
import { NButton } from 'naive-ui'
import { reactive, watchEffect } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api, bodyOf } from '@/api/client'
import ProblemAlert from '@/components/ProblemAlert.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'
import { useSession } from '@/stores/session'
import AuthCard from './AuthCard.vue'
import { useIdentityProvider, visitProvider } from './singleSignOn'

const route = useRoute()
const router = useRouter()
const session = useSession()
const form = reactive({ username: '', password: '' })
const setup = useLive({ load: () => bodyOf(api.GET('/api/setup')) })
const provider = useIdentityProvider()

watchEffect(() => {
  if (setup.data?.needed) void router.replace({ name: 'setup' })
})

const signIn = useAction(
  async () => {
    const headers = { 'Content-Type': 'application/x-www-form-urlencoded' }
    session.signIn((await bodyOf(api.POST('/api/auth/login', { body: form, headers }))).access_token)
  },
  { inline: true },
)
const visit = useAction(
  async () => visitProvider(await bodyOf(api.POST('/api/auth/oidc/start')), { next: route.query.next?.toString() }),
  { inline: true },
)
</script>

<template>
  <AuthCard :title="t('auth.signIn')" @submit="signIn.run()">
    <TextField
      v-model="form.username"
      :label="t('auth.username')"
      autocomplete="username"
      autocapitalize="none"
      required
      autofocus
    />
    <TextField
      v-model="form.password"
      :label="t('auth.password')"
      type="password"
      autocomplete="current-password"
      required
    />
    <ProblemAlert :problem="signIn.problem" />
    <NButton type="primary" attr-type="submit" :loading="signIn.pending">{{ t('auth.signIn') }}</NButton>
    <NButton v-if="provider.data?.name" :loading="visit.pending" @click="visit.run()">
      {{ t('auth.continueWith', { name: provider.data.name }) }}
    </NButton>
    <ProblemAlert :problem="visit.problem" />
  </AuthCard>
</template>
