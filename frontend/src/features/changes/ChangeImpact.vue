<script setup lang="ts">
import { api, bodyOf } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import WordDiff from '@/components/WordDiff.vue'
import { useProject } from '@/features/project/context'
import WorkLine from '@/features/requirements/WorkLine.vue'
import { stageName } from '@/features/stages/gates'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'

const TONES = { added: 'success', changed: 'warning', removed: 'danger' } as const

defineProps<{ expanded: boolean }>()
const { scope, inProject } = useProject()
const impact = useLive({
  key: () => scope.value,
  load: (query) => bodyOf(api.GET('/api/changes', { params: { query } })),
  when: (event) => inProject(event) && about('stage', 'document', 'checks', 'iteration')(event),
})
</script>

<template>
  <LiveContent v-if="!impact.loading" v-slot="{ data }" :live="impact">
    <section v-if="data.stages.length" class="panel impact" :aria-label="t('changes.title')">
      <div class="padded">
        <h2>{{ t('changes.title') }}</h2>
        <p class="muted">{{ t('changes.gates', { names: data.stages.map(stageName).join(' · ') }) }}</p>
      </div>
      <details v-for="change in data.requirements" :key="change.key" :open="expanded">
        <summary>
          <span class="mono">{{ change.key }}</span>
          <ToneBadge :tone="TONES[change.kind]">{{ t(`changes.enums.kind.${change.kind}`) }}</ToneBadge>
          <span class="muted"
            >{{ t('changes.tasks', change.tasks.length) }} · {{ t('changes.tests', change.tests.length) }}</span
          >
        </summary>
        <div class="change">
          <WordDiff class="panel padded mono wording" :before="change.before" :after="change.after" />
          <div v-if="change.tasks.length || change.tests.length" class="stack resting">
            <h3 class="muted">{{ t('changes.resting') }}</h3>
            <WorkLine v-for="task in change.tasks" :key="task.id" :task-id="task.id" :task />
            <code v-for="test in change.tests" :key="test">{{ test }}</code>
          </div>
        </div>
      </details>
    </section>
  </LiveContent>
</template>

<style scoped>
.impact {
  overflow-wrap: anywhere;
}
details {
  padding: 10px 16px;
  border-top: 1px solid var(--border);
}
summary > * {
  margin-inline-end: 8px;
}
.change {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: 12px 20px;
  padding-top: 10px;
}
.wording {
  flex: 3 1 300px;
}
.resting {
  --gap: 6px;
  flex: 2 1 220px;
  min-width: 0;
}
</style>
