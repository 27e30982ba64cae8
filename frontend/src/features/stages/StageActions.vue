<script setup lang="ts">
import type { Stage } from '@/api/types'
import { useNextInInbox } from '@/features/inbox/useNextInInbox'
import { useProject } from '@/features/project/context'
import type { Document } from './documents'
import GateBar from './GateBar.vue'
import StartBar from './StartBar.vue'

const props = defineProps<{ stage: Stage; shown?: Document }>()
const emit = defineEmits<{ show: [version: number] }>()
const { refresh } = useProject()
const goOn = useNextInInbox()

async function moveOn() {
  await refresh()
  await goOn({ stage_id: props.stage.id })
}

async function reworked(version: number) {
  emit('show', version + 1)
  await moveOn()
}
</script>

<template>
  <StartBar :stage :afterwards="reworked" />
  <GateBar :stage :shown :move-on :reworked @show="emit('show', $event)" />
</template>
