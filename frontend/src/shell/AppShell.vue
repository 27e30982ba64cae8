<script setup lang="ts">
import { Menu, WifiOff } from '@lucide/vue'
import { useMediaQuery } from '@vueuse/core'
import { NDrawer } from 'naive-ui'
import { ref, useTemplateRef, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import IconButton from '@/components/IconButton.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useShortcut } from '@/composables/useShortcut'
import NoWorkersNotice from '@/features/organisations/NoWorkersNotice.vue'
import { t } from '@/i18n'
import { reconnecting } from '@/live/stream'
import { useInbox } from '@/stores/inbox'
import { useSession } from '@/stores/session'
import BrandMark from './BrandMark.vue'
import NotFoundView from './NotFoundView.vue'
import SideBar from './SideBar.vue'

const route = useRoute()
const router = useRouter()
const session = useSession()
const inbox = useInbox()
const wide = useMediaQuery('(width >= 1000px)')
const menuOpen = ref(false)
const main = useTemplateRef('main')

watch(
  () => route.path,
  () => {
    menuOpen.value = false
    main.value?.scrollTo(0, 0)
  },
)
useShortcut(['/', 'mod+k'], () => router.push({ name: 'search' }))
</script>

<template>
  <div class="shell" :class="{ wide }">
    <a class="skip panel" href="#main" @click.prevent="main?.focus()">{{ t('shell.skip') }}</a>
    <SideBar v-if="wide" />
    <header v-else class="top row">
      <IconButton
        class="menu"
        :icon="Menu"
        :label="t('shell.menu')"
        :aria-expanded="menuOpen"
        @click="menuOpen = true"
      />
      <BrandMark class="grow" />
      <RouterLink :to="{ name: 'inbox' }" class="row muted">
        {{ t('shell.inbox') }}
        <ToneBadge v-if="inbox.items.data?.length" tone="accent">{{ inbox.items.data.length }}</ToneBadge>
      </RouterLink>
      <NDrawer v-model:show="menuOpen" placement="left" :width="264" :aria-label="t('shell.menu')"><SideBar /></NDrawer>
    </header>
    <main id="main" ref="main" tabindex="-1">
      <NoWorkersNotice v-if="session.user?.tenant?.has_workers === false" />
      <NotFoundView v-if="(route.meta.admin && !session.isAdmin) || (route.meta.operator && !session.isOperator)" />
      <RouterView v-else />
    </main>
    <div class="connection" role="status">
      <p v-if="reconnecting" class="row"><WifiOff :size="14" />{{ t('shell.reconnecting') }}</p>
    </div>
  </div>
</template>

<style scoped>
.shell {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  height: 100%;
}
.shell.wide {
  grid-template: minmax(0, 1fr) / 232px minmax(0, 1fr);
}
main {
  position: relative;
  overflow: auto;
  border-top: 1px solid var(--border);
  background: var(--surface);
}
.wide > main {
  margin: 8px 8px 8px 0;
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
}
.top {
  height: 46px;
  padding: 0 var(--gutter) 0 calc(var(--gutter) - 10px);
}
.top .menu {
  width: 36px;
  height: 36px;
}
.skip {
  position: fixed;
  z-index: 10;
  top: 8px;
  left: 8px;
  padding: 6px 12px;
}
.skip:not(:focus) {
  translate: 0 -60px;
}
.connection {
  position: fixed;
  z-index: 3000;
  top: 12px;
  left: 50%;
  translate: -50%;
  pointer-events: none;
}
.connection p {
  padding: 5px 12px;
  border-radius: 16px;
  background: var(--warning-soft);
  box-shadow: var(--shadow);
  color: var(--warning);
  font-weight: 500;
}
</style>
