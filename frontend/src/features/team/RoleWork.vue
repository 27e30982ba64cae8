<script setup lang="ts">
import { computed } from 'vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { count, dollars } from '@/features/usage/amounts'
import { t } from '@/i18n'
import type { Role } from './chart'
import RoleStatus from './RoleStatus.vue'
import { useTeam } from './useTeam'

const props = defineProps<{ role: Role }>()
const { activity } = useTeam()
const work = computed(() => activity.data?.get(props.role.id))
</script>

<template>
  <div v-if="work" class="work stack">
    <div class="row muted">
      <RoleStatus :status="work.status" />
      <span class="grow">{{ work.active_tasks ? t('team.tasks', work.active_tasks) : '' }}</span>
      <span>{{ t('usage.inTokens', { count: count(work.tokens) }) }} · {{ dollars(work.cost) }}</span>
    </div>
    <RouterLink
      v-for="task in work.tasks"
      :key="task.id"
      class="row"
      :to="{ name: 'task', params: { projectId: task.project_id, taskId: task.id } }"
    >
      <StatusBadge :status="task.status" icon-only />
      <span class="truncate">{{ task.key }} {{ task.title }}</span>
    </RouterLink>
    <p v-if="role.source" class="muted">{{ t('team.source', { source: role.source }) }}</p>
  </div>
</template>

<style scoped>
.work {
  --gap: 6px;
  padding: 10px 16px;
  font-size: 12px;
}
</style>
