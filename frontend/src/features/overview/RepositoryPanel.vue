<script setup lang="ts">
import { RefreshCw } from '@lucide/vue'
import { NButton, useMessage } from 'naive-ui'
import { computed } from 'vue'
import { api, bodyOf } from '@/api/client'
import CommitChip from '@/components/CommitChip.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import PageSection from '@/components/PageSection.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import ActionDialog from '@/components/ActionDialog.vue'
import { t } from '@/i18n'
import CodeBlock from '@/markdown/CodeBlock.vue'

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

async function follow(discard: boolean) {
  const params = { path: { project_id: project.value.id }, query: { discard } }
  const { moved } = await bodyOf(api.POST('/api/projects/{project_id}/sync', { params }))
  message.success(moved ? t('overview.synced') : t('overview.upToDate'))
}

const sync = useAction(() => follow(false), { inline: true })
const losses = ['delivery_not_upstream', 'history_rewritten']
const diverged = computed(() => (losses.includes(sync.problem?.code ?? '') ? sync.problem : undefined))
</script>

<template>
  <PageSection :title="t('overview.repository')">
    <div class="row">
      <span class="mono truncate">{{ iteration.branch }}</span><CommitChip :commit="iteration.tip" />
    </div>
    <CodeBlock class="command" :code="command" />
    <p class="muted">
      <RouterLink :to="{ name: 'account' }">{{ t('overview.cloneHint') }}</RouterLink>
    </p>
  </PageSection>
  <PageSection v-if="project.source" :title="t('overview.upstream')">
    <p class="mono source">
      {{ project.source }} <span class="muted">{{ project.default_branch }}</span>
    </p>
    <div v-if="canReview && !project.archived">
      <NButton size="small" :loading="sync.pending" @click="sync.run()"
        ><template #icon><RefreshCw :size="14" /></template>{{ t('overview.sync') }}</NButton
      >
    </div>
    <ActionDialog
      v-if="diverged"
      danger
      :title="t('overview.diverged')"
      :description="`${diverged.detail} ${diverged.remedy}`"
      :submit="t('overview.discard')"
      :perform="() => follow(true)"
      @close="sync.problem = undefined"
    />
    <ProblemAlert v-else :problem="sync.problem" />
  </PageSection>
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
