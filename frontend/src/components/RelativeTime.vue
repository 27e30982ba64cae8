<script lang="ts">
import { createSharedComposable, formatTimeAgoIntl, useTimestamp } from '@vueuse/core'

const useClock = createSharedComposable(() => useTimestamp({ interval: 20_000 }))
</script>

<script setup lang="ts">
import { computed } from 'vue'
import { language, t } from '@/i18n'

const props = defineProps<{ time: string }>()
const now = useClock()
const moment = computed(() => new Date(props.time))
const relative = computed(() =>
  Math.abs(now.value - moment.value.getTime()) < 60_000
    ? t('common.justNow')
    : formatTimeAgoIntl(moment.value, { locale: language.value }, now.value),
)
</script>

<template>
  <time :datetime="time" :title="moment.toLocaleString(language)">{{ relative }}</time>
</template>

<style scoped>
time {
  white-space: nowrap;
}
</style>
