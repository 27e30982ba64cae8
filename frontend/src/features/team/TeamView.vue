<script setup lang="ts">
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { ref, shallowRef, useTemplateRef } from 'vue'
import LiveContent from '@/components/LiveContent.vue'
import PageHeader from '@/components/PageHeader.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useAction } from '@/composables/useAction'
import { useShortcut } from '@/composables/useShortcut'
import ToolServersDialog from '@/features/tools/ToolServersDialog.vue'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import type { Role } from './chart'
import ImportDialog from './ImportDialog.vue'
import NewRoleDialog from './NewRoleDialog.vue'
import type { PaletteItem } from './palette'
import RemovalDialog from './RemovalDialog.vue'
import RoleDrawer from './RoleDrawer.vue'
import RoleFinder from './RoleFinder.vue'
import { exportTeam } from './roles'
import SkillsDialog from './SkillsDialog.vue'
import TeamCanvas from './TeamCanvas.vue'
import TeamPalette from './TeamPalette.vue'
import { provideTeam } from './useTeam'

const session = useSession()
const { live, chart, selected, select } = provideTeam()
const canvas = useTemplateRef('canvas')
const carried = shallowRef<PaletteItem>()
const bundle = shallowRef<{ file: File; lead?: Role }>()
const removing = shallowRef<Role>()
const adding = ref(false)
const showingSkills = ref(false)
const showingTools = ref(false)
const exportAll = useAction(() => exportTeam(chart.value.leader))
const picker = useFileDialog({ accept: '.json', multiple: false, reset: true })
picker.onChange((files) => files?.[0] && (bundle.value = { file: files[0] }))

function close() {
  canvas.value?.focusCard(selected.value?.id)
  void select()
}
useShortcut('Escape', close, () => !!selected.value)
</script>

<template>
  <div class="team">
    <PageHeader :title="t('team.title')">
      <template #badges>
        <ToneBadge v-if="live.data">{{ t('team.roleCount', live.data.roles.length) }}</ToneBadge>
        <span v-if="!session.isAdmin" class="muted">{{ t('team.readOnly') }}</span>
      </template>
      <template v-if="live.data">
        <RoleFinder />
        <NButton @click="showingSkills = true">{{ t('team.skills') }}</NButton>
        <template v-if="session.isAdmin">
          <NButton @click="showingTools = true">{{ t('tools.servers') }}</NButton>
          <NButton @click="picker.open()">{{ t('team.import') }}</NButton>
          <NButton :loading="exportAll.pending" @click="exportAll.run()">{{ t('team.exportAll') }}</NButton>
          <NButton type="primary" @click="adding = true">{{ t('team.newRole') }}</NButton>
        </template>
      </template>
    </PageHeader>
    <LiveContent :live>
      <div class="desk">
        <TeamPalette v-if="session.isAdmin" @carry="carried = $event" @added="canvas?.reveal($event)" />
        <TeamCanvas
          ref="canvas"
          :carried
          @bundle="(file, lead) => (bundle = { file, lead })"
          @remove="removing = $event"
        />
        <RoleDrawer v-if="selected" :key="selected.id" :role="selected" @close="close" @remove="removing = selected" />
      </div>
      <NewRoleDialog v-if="adding" @close="adding = false" />
      <SkillsDialog v-if="showingSkills" @close="showingSkills = false" />
      <ToolServersDialog v-if="showingTools" @close="showingTools = false" />
      <ImportDialog v-if="bundle" v-bind="bundle" @close="bundle = undefined" @added="canvas?.reveal($event)" />
      <RemovalDialog v-if="removing" :role="removing" @close="removing = undefined" />
    </LiveContent>
  </div>
</template>

<style scoped>
/* It fills what the shell's notices leave. */
:global(main:has(> .team)) {
  display: flex;
  flex-direction: column;
}
.team {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  container-type: inline-size;
}
.team > .page-header {
  margin: 0;
  padding: 12px 16px;
  border-bottom: 1px solid var(--border);
}
.desk {
  position: relative;
  display: flex;
  flex: 1;
  min-height: 0;
}
.palette {
  flex: 0 0 188px;
}
.canvas {
  flex: 1;
}
.drawer {
  width: 380px;
}
@container (width < 760px) {
  .desk {
    flex-direction: column;
  }
  .palette {
    flex-basis: auto;
  }
}
@container (width < 960px) {
  .drawer {
    position: absolute;
    z-index: 6;
    inset: 0 0 0 auto;
    max-width: 100%;
    box-shadow: var(--shadow);
  }
}
</style>
