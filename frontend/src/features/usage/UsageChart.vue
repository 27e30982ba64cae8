<script setup lang="ts">
import { BarElement, CategoryScale, Chart, Legend, LinearScale, Tooltip, type ChartOptions } from 'chart.js'
import { computed } from 'vue'
import { Bar } from 'vue-chartjs'
import { palette } from '@/theme/theme'

Chart.register(BarElement, CategoryScale, Legend, LinearScale, Tooltip)

const props = defineProps<{
  title: string
  labels: string[]
  series: { label: string; data: (number | null)[]; backgroundColor: string }[]
  format: (value: number) => string
}>()

const options = computed<ChartOptions<'bar'>>(() => {
  const color = palette.value['text-muted']
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: 'index', intersect: false },
    datasets: { bar: { maxBarThickness: 36, borderRadius: 2 } },
    scales: {
      x: {
        stacked: true,
        grid: { display: false },
        border: { color: palette.value.border },
        ticks: { color, autoSkipPadding: 16, maxRotation: props.labels.length > 8 ? 0 : 45 },
      },
      y: {
        stacked: true,
        grid: { color: palette.value.border },
        border: { display: false },
        ticks: { color, maxTicksLimit: 5, callback: (value) => props.format(Number(value)) },
      },
    },
    plugins: {
      legend: { display: props.series.length > 1, position: 'bottom', labels: { color, boxWidth: 8, boxHeight: 8 } },
      tooltip: {
        filter: ({ raw }) => raw !== null,
        callbacks: { label: ({ dataset, raw }) => `${dataset.label}: ${props.format(Number(raw))}` },
      },
    },
  }
})
</script>

<template>
  <div class="panel padded stack">
    <h2>{{ title }}</h2>
    <div class="canvas">
      <slot><Bar :data="{ labels, datasets: series }" :options :aria-label="title" /></slot>
    </div>
  </div>
</template>

<style scoped>
.panel {
  min-width: 0;
}
.canvas {
  position: relative;
  height: 220px;
}
</style>
