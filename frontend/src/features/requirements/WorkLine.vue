<script setup lang="ts">
import type { Task } from '@/api/types'
import CommitChip from '@/components/CommitChip.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

defineProps<{ taskId: string; task: Pick<Task, 'key' | 'title' | 'status' | 'commit'>; approver?: string | null }>()
const { linkTo } = useProject()
</script>

<template>
  <div class="row wrap work">
    <RouterLink class="row" :to="linkTo('task', { taskId })" :title="task.title">
      <StatusBadge icon-only :status="task.status" /><span class="mono muted">{{ task.key }}</span
      ><span class="truncate">{{ task.title }}</span>
    </RouterLink>
    <span v-if="task.commit" class="row landed">
      <CommitChip :commit="task.commit" />
      <span v-if="approver" class="muted">{{ t('requirements.approvedBy', { name: approver }) }}</span>
    </span>
  </div>
</template>

<style scoped>
.work {
  row-gap: 2px;
}
a {
  flex: 1 1 100%;
  min-width: 0;
  color: inherit;
}
a:hover {
  color: var(--accent);
}
.mono {
  flex: none;
}
.landed {
  padding-left: 22px;
  font-size: 12px;
}
</style>
