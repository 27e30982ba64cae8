<script setup lang="ts">
import { GitCommitHorizontal, Layers } from '@lucide/vue'
import { useMediaQuery } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { computed, watch } from 'vue'
import CommitChip from '@/components/CommitChip.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { usePageTitle } from '@/composables/usePageTitle'
import PreviewButton from '@/features/preview/PreviewButton.vue'
import PriorityBadge from '@/features/tasks/PriorityBadge.vue'
import { useQueryChoice } from '@/composables/useQueryChoice'
import ViewSwitch from '@/components/ViewSwitch.vue'
import { t } from '@/i18n'
import ActivityPane from './ActivityPane.vue'
import ChangesPane from './ChangesPane.vue'
import FlagList from './FlagList.vue'
import NoticeBox from '@/components/NoticeBox.vue'
import ShortcutHelp from './ShortcutHelp.vue'
import StackTrail from './StackTrail.vue'
import TaskActions from './TaskActions.vue'
import TaskContext from './TaskContext.vue'
import TaskState from './TaskState.vue'
import { provideReview, type TaskRecord } from './useReview'
import './review.css'

type Tab = 'changes' | 'activity' | 'context'

const props = defineProps<{ record: TaskRecord }>()
const { task, revision, latest, lastReviewed, sinceId, place, rebase, wanted, show } = provideReview(() => props.record)
const wide = useMediaQuery('(width >= 1200px)')
const tabs = computed(() =>
  (['changes', 'context', 'activity'] as const).filter(
    (name) => ({ changes: !!revision.value, context: !wide.value, activity: true })[name],
  ),
)
// Chosen once, so that the page does not change under someone who is watching the work.
const openedOn: Tab = revision.value && task.value.status !== 'running' ? 'changes' : 'activity'
const tab = useQueryChoice<Tab>('tab', () => [openedOn, ...tabs.value])
const newer = computed(() => {
  const unseen = latest.value !== revision.value || (tab.value === 'activity' && task.value.status === 'in_review')
  return unseen ? latest.value : undefined
})

function showLatest() {
  show(latest.value?.id)
  sinceId.value = lastReviewed.value?.id ?? ''
  tab.value = 'changes'
}

usePageTitle(() => `${task.value.key} ${task.value.title}`)
watch(wanted, (place) => place && tab.value !== 'changes' && (tab.value = 'changes'))
</script>

<template>
  <div class="task">
    <div class="stack top">
      <div class="row wrap">
        <h1>
          <span class="muted">{{ task.key }}</span> {{ task.title }}
        </h1>
        <TaskActions />
      </div>
      <div class="row wrap">
        <StatusBadge :status="task.status" /><PriorityBadge :priority="task.priority" />
        <span class="muted">{{ [task.assignee ?? task.role, ...task.requirements].join(' · ') }}</span>
        <CommitChip v-if="task.status === 'merged' && task.commit" :commit="task.commit" />
        <span class="grow" />
        <ShortcutHelp v-if="tab === 'changes' && wide" />
        <PreviewButton v-if="revision" :commit="revision.commit" size="small" />
        <ViewSwitch
          v-if="tabs.length > 1"
          v-model="tab"
          :label="t('tasks.view')"
          :options="tabs.map((value) => ({ value, label: t(`review.enums.tab.${value}`) }))"
        />
      </div>
      <StackTrail v-if="place" :place />
      <NoticeBox v-if="rebase && rebase !== 'done'" tone="warning" :icon="Layers" role="status">
        {{ t(`review.enums.rebase.${rebase}`) }}
      </NoticeBox>
      <TaskState v-if="!task.rebasing" :talk="tab === 'activity'" />
      <NoticeBox v-if="newer && !task.rebasing" tone="accent" :icon="GitCommitHorizontal" role="status">
        {{
          newer === revision
            ? t('review.ready', { number: newer.number })
            : rebase === 'done'
              ? t('review.enums.rebase.done')
              : t('review.newer', { number: newer.number, shown: revision?.number })
        }}
        <template #actions
          ><NButton size="small" @click="showLatest">{{
            t('review.showRevision', { number: newer.number })
          }}</NButton></template
        >
      </NoticeBox>
      <FlagList v-if="revision" :flags="revision.flags" linked />
    </div>
    <div class="body">
      <ChangesPane v-if="tab === 'changes' && revision" class="grow" :revision />
      <ActivityPane v-else-if="tab === 'activity'" class="grow" />
      <TaskContext v-if="wide || tab === 'context'" :class="wide ? 'beside' : 'grow'" />
    </div>
  </div>
</template>

<style scoped>
.task {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.top {
  --gap: 8px;
  padding: 14px var(--gutter) 10px;
  border-bottom: 1px solid var(--border);
}
h1 {
  flex: 1 1 300px;
  min-width: 0;
  overflow-wrap: anywhere;
}
h1 span {
  font-weight: 400;
}
.body {
  display: flex;
  flex: 1 0 0;
  min-height: 360px;
}
.beside {
  flex: none;
  width: clamp(300px, 23vw, 420px);
  border-inline-start: 1px solid var(--border);
}
</style>
