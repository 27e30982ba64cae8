<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import type { Tone } from '@/components/statuses'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'

type Call = Schemas['RoleCallView']
const TONES: Record<Call['status'], Tone> = {
  open: 'info',
  done: 'success',
  failed: 'danger',
  refused: 'danger',
  cancelled: 'neutral',
}

const { call } = defineProps<{ call: Call }>()
const wanted = computed(() => {
  const { tier, hosts = [], tool } = call.wanted ?? {}
  return [tier && t('calls.tier', { tier }), ...hosts, tool && t('calls.tool', { tool })].filter(Boolean).join(', ')
})
const status = computed(() => {
  if (call.status === 'open') return call.role ? t('calls.with', { role: call.role }) : t('calls.withPerson')
  return t(`calls.enums.status.${call.kind === 'request' && call.status === 'done' ? 'granted' : call.status}`)
})
</script>

<template>
  <li class="stack" :style="{ marginInlineStart: `${(call.depth - 1) * 16}px` }">
    <div class="row wrap">
      <strong>{{ t(`calls.enums.kind.${call.kind}`, { caller: call.caller, called: call.called, wanted }) }}</strong>
      <ToneBadge :tone="TONES[call.status]">{{ status }}</ToneBadge>
      <code v-if="call.problem">{{ call.problem.status }} {{ call.problem.code }}</code>
    </div>
    <p>{{ call.text }}</p>
    <p v-if="call.problem" class="muted">{{ call.problem.detail }}</p>
    <p v-for="({ by, verdict, comment }, index) in call.hops" :key="index">
      <span class="muted">{{ t(`calls.enums.verdict.${verdict}`, { by }) }}</span> {{ comment }}
    </p>
    <p v-if="call.status === 'done' && call.kind !== 'request'">
      <span class="muted">{{ call.role }}:</span> {{ call.reply }}
    </p>
    <p v-if="call.conflicts.length" class="muted">
      {{ t('calls.conflicts', { caller: call.caller, files: call.conflicts.join(', ') }) }}
    </p>
  </li>
</template>

<style scoped>
li {
  --gap: 4px;
  margin-top: 12px;
  padding-inline-start: 12px;
  border-inline-start: 2px solid var(--border);
  overflow-wrap: anywhere;
}
.row {
  gap: 8px;
}
p {
  white-space: pre-wrap;
}
strong {
  font-weight: 600;
}
</style>
