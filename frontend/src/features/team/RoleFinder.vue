<script setup lang="ts">
import { computed } from 'vue'
import SelectBox from '@/components/SelectBox.vue'
import { t } from '@/i18n'
import { roleOptions } from './roles'
import { useTeam } from './useTeam'

const { chart, selected, select } = useTeam()
const options = computed(() => [{ value: '', label: t('team.find') }, ...roleOptions(chart.value.roles)])
</script>

<template>
  <SelectBox
    :model-value="selected?.id ?? ''"
    :options
    :aria-label="t('team.find')"
    @update:model-value="select(chart.byId.get($event))"
  />
</template>

<style scoped>
select {
  width: 150px;
}
</style>
