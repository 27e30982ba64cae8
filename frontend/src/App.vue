<script setup lang="ts">
import { useTitle } from '@vueuse/core'
import { NConfigProvider, NDialogProvider, NMessageProvider, zhCN } from 'naive-ui'
import { computed, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import LiveContent from '@/components/LiveContent.vue'
import { pageTitle, usePageTitle } from '@/composables/usePageTitle'
import { language } from '@/i18n'
import { redirectFor } from '@/router'
import AppShell from '@/shell/AppShell.vue'
import { useInbox } from '@/stores/inbox'
import { useSession } from '@/stores/session'
import { naiveDark, naiveOverrides } from '@/theme/naive'
import { isDark, palette } from '@/theme/theme'

const route = useRoute()
const router = useRouter()
const session = useSession()
const inbox = useInbox()
const overrides = computed(() => naiveOverrides(palette.value))

usePageTitle(() => 'Gatecrew')
useTitle(() => (inbox.items.data?.length ? `(${inbox.items.data.length}) ${pageTitle.value}` : pageTitle.value))

watch(
  () => session.signedIn,
  () => {
    const target = redirectFor(route)
    if (target) void router.replace(target)
  },
)
</script>

<template>
  <NConfigProvider
    abstract
    preflight-style-disabled
    :theme="isDark ? naiveDark : null"
    :theme-overrides="overrides"
    :locale="language === 'zh' ? zhCN : null"
  >
    <NMessageProvider placement="bottom" keep-alive-on-hover>
      <RouterView v-if="route.meta.signedOut" />
      <LiveContent v-else v-slot="{ data: user }" :live="session.me">
        <NDialogProvider :key="user.id"><AppShell /></NDialogProvider>
      </LiveContent>
    </NMessageProvider>
  </NConfigProvider>
</template>
