<script setup lang="ts">
import PageHeader from '@/components/PageHeader.vue'
import LinkSection from '@/features/auth/LinkSection.vue'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import PasswordSection from './PasswordSection.vue'
import TokensSection from './TokensSection.vue'

const session = useSession()
</script>

<template>
  <div class="page narrow stack">
    <PageHeader
      :title="t('shell.account')"
      :description="t('account.signedIn', { username: session.user?.username })"
    />
    <TokensSection />
    <template v-if="session.user?.has_password"><PasswordSection /><LinkSection /></template>
  </div>
</template>
