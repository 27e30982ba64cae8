<script setup lang="ts">
import { RefreshCw } from '@lucide/vue'
import { NButton, useMessage } from 'naive-ui'
import { computed } from 'vue'
import { api, bodyOf } from '@/api/client'
import CommitChip from '@/components/CommitChip.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import FormDialog from '@/features/stages/FormDialog.vue'
import { t } from '@/i18n'
import CodeBlock from '@/markdown/CodeBlock.vue'
import OverviewSection from './OverviewSection.vue'

const message = useMessage()
const { project, iteration, canReview } = useProject()

const command = computed(() => {
  const folder =
    project.value.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'project'
  return `git clone -b ${iteration.value.branch} ${location.origin}/git/${project.value.id}.git ${folder}`
})
const sync = useAction(
  async (discard: boolean) => {
    const params = { path: { project_id: project.value.id }, query: { discard } }
    const { moved } = await bodyOf(api.POST('/api/projects/{project_id}/sync', { params }))
    message.success(moved ? t('overview.synced') : t('overview.upToDate'))
  },
  { inline: true },
)
const diverged = computed(() => (sync.problem?.code === 'delivery_not_upstream' ? sync.problem : undefined))
</script>

<template>
  <OverviewSection :title="t('overview.repository')">
    <div class="row">
      <span class="mono truncate">{{ iteration.branch }}</span
      ><CommitChip :commit="iteration.tip" />
    </div>
    <CodeBlock class="command" :code="command" />
    <p class="muted">
      <RouterLink :to="{ name: 'account' }">{{ t('overview.cloneHint') }}</RouterLink>
    </p>
  </OverviewSection>
  <OverviewSection v-if="project.source" :title="t('overview.upstream')">
    <p class="mono source">
      {{ project.source }} <span class="muted">{{ project.default_branch }}</span>
    </p>
    <div v-if="canReview && !project.archived">
      <NButton size="small" :loading="sync.pending" @click="sync.run(false)"
        ><template #icon><RefreshCw :size="14" /></template>{{ t('overview.sync') }}</NButton
      >
    </div>
    <FormDialog
      v-if="diverged"
      show
      danger
      :title="t('overview.diverged')"
      :confirm="t('overview.discard')"
      @update:show="sync.problem = undefined"
      @submit="sync.run(true)"
    >
      <p>{{ diverged.detail }} {{ diverged.remedy }}</p>
    </FormDialog>
    <ProblemAlert v-else :problem="sync.problem" />
  </OverviewSection>
</template>

<style scoped>
.command :deep(pre),
.source {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.muted a {
  color: inherit;
  font-size: 12px;
}
</style>
