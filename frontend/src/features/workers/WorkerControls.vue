<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'

const { worker } = defineProps<{ worker: Schemas['WorkerView'] }>()

const perform = (action: Schemas['WorkerView']['actions'][number]) =>
  api.POST(`/api/agents/{worker_id}/${action}`, { params: { path: { worker_id: worker.id } } })
const turn = useAction(() => perform(worker.actions.includes('drain') ? 'drain' : 'resume'))
</script>

<template>
  <NButton v-if="worker.actions.length" size="small" :loading="turn.pending" @click="turn.run()">{{
    worker.actions.includes('drain') ? t('workers.drain') : t('workers.resume')
  }}</NButton>
  <ConfirmedButton
    v-if="worker.actions.includes('revoke')"
    :label="t('workers.revoke')"
    :title="t('workers.revokeNamed', { name: worker.name })"
    :description="t('workers.revokeHint')"
    :perform="() => perform('revoke')"
  />
</template>
