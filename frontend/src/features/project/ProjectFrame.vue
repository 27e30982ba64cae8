<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import DemoBanner from '@/components/DemoBanner.vue'
import SelectBox from '@/components/SelectBox.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { usePageTitle } from '@/composables/usePageTitle'
import { t } from '@/i18n'
import { provideProject, type LoadedProject } from './context'

const TABS = ['project', 'stage', 'tasks', 'project-chat', 'requirements', 'code', 'memory', 'activity', 'settings']

const props = defineProps<{ loaded: LoadedProject; refresh: () => Promise<void> }>()
const route = useRoute()
const router = useRouter()
const { project, iteration, iterations, currentStage, linkTo } = provideProject(() => props.loaded, props.refresh)
const content = useTemplateRef('content')
const currentTab = computed(() => route.meta.tab ?? route.name)
const choices = computed(() =>
  iterations.value.map(({ id, number }) => ({ value: id, label: t('project.iterationNumber', { number }) })),
)

function select(id: string) {
  const query = { iteration: id === project.value.iteration_id ? undefined : id }
  // A task belongs to one iteration, so its page gives way to the list.
  void router.push(route.meta.tab ? linkTo(route.meta.tab, {}, query) : { query })
}

usePageTitle(() => project.value.name)
watch(
  () => route.path,
  () => content.value?.scrollTo(0, 0),
)
</script>

<template>
  <div class="project">
    <div class="bar">
      <div class="identity row">
        <strong class="truncate" :title="project.name">{{ project.name }}</strong>
        <SelectBox
          v-if="choices.length > 1"
          quiet
          :model-value="iteration.id"
          :options="choices"
          :aria-label="t('project.iteration')"
          @update:model-value="select"
        />
        <StatusBadge v-if="iteration.status !== 'open'" :status="iteration.status" />
        <ToneBadge v-if="project.archived">{{ t('project.archived') }}</ToneBadge>
      </div>
      <nav class="tabs" :aria-label="t('project.tabs')">
        <RouterLink
          v-for="tab in TABS"
          :key="tab"
          :to="linkTo(tab, tab === 'stage' ? { number: currentStage } : {})"
          :aria-current="tab === currentTab ? 'page' : undefined"
        >
          {{ t(`project.enums.tab.${tab}`) }}
        </RouterLink>
      </nav>
    </div>
    <DemoBanner v-if="project.demo" />
    <div ref="content" class="content"><RouterView :key="route.path" /></div>
  </div>
</template>

<style scoped>
.project {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.bar {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 20px;
  padding: 0 var(--gutter);
  border-bottom: 1px solid var(--border);
}
.identity {
  max-width: min(100%, 440px);
  height: 44px;
}
strong {
  font-weight: 600;
}
.tabs {
  display: flex;
  gap: 2px;
  padding: 6px 0;
  overflow-x: auto;
}
.tabs a {
  padding: 4px 10px;
  border-radius: var(--radius);
  color: var(--text-muted);
  font-weight: 500;
  outline-offset: -2px;
  white-space: nowrap;
}
.tabs a:hover,
.tabs a[aria-current] {
  background: var(--hover);
  color: var(--text);
}
.content {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: auto;
}
</style>
