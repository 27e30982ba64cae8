<script setup lang="ts">
import { computed } from 'vue'
import LiveContent from '@/components/LiveContent.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import TaskProgress from './TaskProgress.vue'
import { useIterationTasks } from './useIterationWork'

const props = defineProps<{ stageId: string }>()
const { linkTo } = useProject()
const all = useIterationTasks()
const tasks = computed(() => all.data?.filter((task) => task.stage_id === props.stageId) ?? [])
</script>

<template>
  <LiveContent :live="all">
    <section v-if="tasks.length" class="panel tasks" :aria-label="t('stages.tasks')">
      <TaskProgress class="padded" :tasks />
      <RouterLink v-for="task in tasks" :key="task.id" class="row" :to="linkTo('task', { taskId: task.id })">
        <span class="mono muted">{{ task.key }}</span>
        <span class="grow truncate"
          >{{ task.title }}<span v-if="task.note" class="muted"> · {{ task.note }}</span></span
        >
        <StatusBadge :status="task.status" />
      </RouterLink>
    </section>
  </LiveContent>
</template>

<style scoped>
.tasks {
  overflow: hidden;
}
a {
  gap: 12px;
  padding: 8px 16px;
  border-top: 1px solid var(--border);
  color: inherit;
  outline-offset: -2px;
}
a:hover {
  background: var(--subtle);
}
</style>
