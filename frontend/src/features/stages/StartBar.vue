<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Stage } from '@/api/types'
import KeyHint from '@/components/KeyHint.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import ActionBar from './ActionBar.vue'
import { stageName } from './gates'
import { startStage } from './stages'
import { useDecisionKey } from './useDecisionKey'

const props = defineProps<{ stage: Stage; afterwards: (version: number) => Promise<void> }>()
const { iteration, canReview } = useProject()
const offered = computed(() => canReview.value && props.stage.actions.includes('start'))
const canStart = computed(() => offered.value && iteration.value.status === 'open')
const failed = computed(() => props.stage.status === 'failed')

const starting = useAction(
  async () => {
    const { id, version } = props.stage
    await startStage(id)
    await props.afterwards(version)
  },
  { inline: true },
)
const start = () => starting.run()
const startKey = useDecisionKey('s', start, () => canStart.value && !failed.value)
const retryKey = useDecisionKey('r', start, () => canStart.value && failed.value)
</script>

<template>
  <ActionBar v-if="offered">
    <template #problem><ProblemAlert :problem="starting.problem" /></template>
    <template #status>{{ canStart ? '' : t('stages.paused') }}</template>
    <NButton
      v-if="canStart"
      type="primary"
      :loading="starting.pending"
      :aria-keyshortcuts="startKey ?? retryKey"
      @click="start"
    >
      {{ failed ? t('common.retry') : t('stages.start', { name: stageName(stage.number) })
      }}<KeyHint :keys="failed ? 'r' : 's'" />
    </NButton>
  </ActionBar>
</template>
