<script setup lang="ts">
import CheckBox from '@/components/CheckBox.vue'
import LiveContent from '@/components/LiveContent.vue'
import { PLUGIN_PREFIX } from '@/features/models/providerForm'
import type { Role } from '@/features/team/chart'
import DrawerSection from '@/features/team/DrawerSection.vue'
import { useTicks } from '@/features/team/useTicks'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import { useToolServers } from './servers'

const props = defineProps<{ role: Role }>()
const session = useSession()
const servers = useToolServers()
const granted = useTicks(() => props.role, 'tools')
const served = () => props.role.tools.filter((name) => !name.startsWith(PLUGIN_PREFIX))
</script>

<template>
  <DrawerSection :title="t('tools.title')" :description="t('tools.ofRole')">
    <LiveContent v-if="session.isAdmin" v-slot="{ data }" :live="servers">
      <div v-for="{ name, tools } in data" :key="name" class="stack server">
        <CheckBox v-model="granted" :value="name" :label="t('tools.all', { name })" />
        <div v-if="!granted.includes(name)" class="stack single">
          <CheckBox
            v-for="tool in tools"
            :key="tool.name"
            v-model="granted"
            :value="`${name}/${tool.name}`"
            :label="`${name}/${tool.name}`"
          />
        </div>
      </div>
      <p v-if="!data.length" class="muted">{{ t('tools.none') }}</p>
    </LiveContent>
    <p v-else>{{ served().join(', ') || t('models.none') }}</p>
  </DrawerSection>
</template>

<style scoped>
.server,
.single {
  --gap: 6px;
}
.single {
  max-height: 200px;
  padding-inline-start: 24px;
  overflow: auto;
}
</style>
