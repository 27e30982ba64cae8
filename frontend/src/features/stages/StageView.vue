<script setup lang="ts">
import { computed } from 'vue'
import LiveContent from '@/components/LiveContent.vue'
import { useProject } from '@/features/project/context'
import { useDocuments } from './documents'
import GateRail from './GateRail.vue'
import StageDesk from './StageDesk.vue'

const props = defineProps<{ number: number }>()
const { stages } = useProject()
const stage = computed(() => stages.value[props.number])
const documents = useDocuments(() => stage.value?.id ?? null)
</script>

<template>
  <div class="stage page wide stack">
    <GateRail :shown="number" />
    <LiveContent v-slot="{ data }" :live="documents">
      <StageDesk v-if="stage" :stage :documents="data" :reload="documents.refresh" />
    </LiveContent>
  </div>
</template>

<style scoped>
.stage {
  min-height: 100%;
  padding-block: 16px 0;
}
</style>
