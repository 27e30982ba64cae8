<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api } from '@/api/client'
import type { Stage } from '@/api/types'
import ActionDialog from '@/components/ActionDialog.vue'
import KeyHint from '@/components/KeyHint.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useAction } from '@/composables/useAction'
import { useShortcut } from '@/composables/useShortcut'
import { needsCi, useOutsideCi } from '@/features/forges/forges'
import { useProject } from '@/features/project/context'
import { listRequirements, type Requirement } from '@/features/requirements/requirements'
import WaiverDialog from '@/features/requirements/WaiverDialog.vue'
import { t } from '@/i18n'
import { useLive } from '@/live/useLive'
import ActionBar from './ActionBar.vue'
import type { Document } from './documents'
import { CODING, DELIVERY, INTEGRATION_TEST, stageName } from './gates'
import RejectDialog from './RejectDialog.vue'
import { readCheckRun } from './stages'
import { useDecisionKey } from './useDecisionKey'
import { useFeedback } from './useFeedback'

const props = defineProps<{
  stage: Stage
  shown?: Document
  moveOn: () => Promise<void>
  reworked: (version: number) => Promise<void>
}>()
const emit = defineEmits<{ show: [version: number] }>()
const route = useRoute()
const router = useRouter()
const { project, iteration, scope, canReview, linkTo, refresh } = useProject()
const feedback = useFeedback()
const params = { path: { stage_id: props.stage.id } }
const rejecting = ref(false)
const unconfirmed = ref<{ start_next: boolean }>()
const waiving = ref<{ start_next: boolean; unproven: Requirement[] }>()

const checks = useLive({
  key: () => props.shown?.check_run_id,
  load: readCheckRun,
})
const ci = useOutsideCi(() => (props.stage.number >= CODING ? iteration.value.tip : undefined))
const heldByCi = computed(() => needsCi(ci.data, props.stage.number) && !!ci.data?.obstacle)
const may = (action: Stage['actions'][number]) => canReview.value && props.stage.actions.includes(action)
const running = computed(() => iteration.value.status === 'open')
const latest = computed(() => props.shown?.version === props.stage.version)
const red = computed(() => !!checks.data && checks.data.status !== 'passed')
const canApprove = computed(() => may('approve') && latest.value && !red.value && !heldByCi.value && !checks.loading)
const canReject = computed(() => may('reject') && latest.value && !project.value.demo)
const startsNext = computed(() => props.stage.number < DELIVERY && running.value)
const status = computed(() => {
  if (!latest.value) return t('stages.notLatest')
  if (red.value) return t('stages.redChecks')
  if (heldByCi.value) return t('forges.ci.awaited')
  return props.stage.number === DELIVERY ? t('stages.delivers') : t('stages.deciding', { version: props.stage.version })
})

const act = useAction((perform: () => Promise<unknown>) => perform(), { inline: true })

const recheck = () =>
  act.run(async () => {
    const { version } = props.stage
    await api.POST('/api/stages/{stage_id}/recheck', { params })
    emit('show', version + 1)
    await refresh()
  })

function approve(start_next: boolean) {
  if (feedback.count) unconfirmed.value = { start_next }
  else void act.run(() => passIfProven(start_next))
}

async function passIfProven(start_next: boolean) {
  const requirements = props.stage.number === INTEGRATION_TEST ? await listRequirements(scope.value) : []
  const unproven = requirements.filter(({ status }) => status === 'unproven')
  if (unproven.length) waiving.value = { start_next, unproven }
  else await pass(start_next, [])
}

async function pass(start_next: boolean, waive: string[]) {
  const { number } = props.stage
  const { path } = route
  await api.POST('/api/stages/{stage_id}/approve', {
    params,
    body: { version: props.shown?.version ?? 0, start_next, waive },
  })
  feedback.discard()
  await props.moveOn()
  if (route.path === path)
    await router.push(number < DELIVERY ? linkTo('stage', { number: number + 1 }) : linkTo('project'))
}

const approveKey = useDecisionKey(
  'a',
  () => approve(false),
  () => canApprove.value,
)
const onwardKey = useDecisionKey(
  'A',
  () => approve(true),
  () => canApprove.value && startsNext.value,
)
useShortcut(
  'r',
  () => (rejecting.value = true),
  () => canReject.value,
)
</script>

<template>
  <ActionBar v-if="may('approve')">
    <template #problem><ProblemAlert :problem="act.problem" /></template>
    <template #status>{{ status }}</template>
    <NButton v-if="!latest" type="primary" @click="emit('show', stage.version)">{{
      t('stages.showLatest', { version: stage.version })
    }}</NButton>
    <template v-else>
      <NButton v-if="may('recheck') && running" :disabled="act.pending" @click="recheck">{{
        t('stages.recheck')
      }}</NButton>
      <NButton v-if="canReject" :disabled="act.pending" @click="rejecting = true">
        {{ feedback.count ? t('stages.reject.withComments', feedback.count) : t('stages.reject.open')
        }}<KeyHint keys="r" />
      </NButton>
      <NButton
        :type="startsNext ? 'default' : 'primary'"
        :disabled="!canApprove || act.pending"
        :aria-keyshortcuts="approveKey"
        @click="approve(false)"
      >
        {{ stage.number === DELIVERY ? t('stages.deliver') : t('stages.approve') }}<KeyHint keys="a" />
      </NButton>
      <NButton
        v-if="startsNext"
        type="primary"
        :disabled="!canApprove || act.pending"
        :aria-keyshortcuts="onwardKey"
        @click="approve(true)"
      >
        {{ t('stages.approveAndStart', { name: stageName(stage.number + 1) }) }}<KeyHint keys="⇧+a" />
      </NButton>
    </template>
  </ActionBar>
  <RejectDialog
    v-if="shown && rejecting"
    :stage
    :version="shown.version"
    :afterwards="reworked"
    @close="rejecting = false"
  />
  <ActionDialog
    v-if="unconfirmed"
    :title="t('stages.unsent.title')"
    :description="t('stages.unsent.text')"
    :submit="t('stages.unsent.confirm')"
    :perform="() => passIfProven(!!unconfirmed?.start_next)"
    @close="unconfirmed = undefined"
  />
  <WaiverDialog
    v-if="waiving"
    :unproven="waiving.unproven"
    :approve="pass.bind(null, waiving.start_next)"
    @close="waiving = undefined"
  />
</template>
