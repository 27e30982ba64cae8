<script setup lang="ts">
import { NButton } from 'naive-ui'
import { reactive } from 'vue'
import { api, bodyOf } from '@/api/client'
import PageSection from '@/components/PageSection.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { useIdentityProvider, visitProvider } from './singleSignOn'

const provider = useIdentityProvider()
const body = reactive({ current_password: '' })
const link = useAction(
  async () =>
    visitProvider(await bodyOf(api.POST('/api/auth/oidc/link', { body })), { next: '/account', linking: true }),
  { inline: true },
)
</script>

<template>
  <PageSection
    v-if="provider.data?.name"
    :title="t('auth.singleSignOn')"
    :description="t('auth.linkHint', { name: provider.data.name })"
  >
    <form class="panel padded stack" @submit.prevent="link.run()">
      <TextField
        v-model="body.current_password"
        :label="t('auth.ownPassword')"
        type="password"
        autocomplete="current-password"
        required
      />
      <ProblemAlert :problem="link.problem" />
      <div>
        <NButton attr-type="submit" :loading="link.pending">{{ t('auth.link', { name: provider.data.name }) }}</NButton>
      </div>
    </form>
  </PageSection>
</template>
