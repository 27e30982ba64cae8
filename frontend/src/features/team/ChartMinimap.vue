<script setup lang="ts">
import { useVueFlow } from '@vue-flow/core'
import { computed } from 'vue'
import { t } from '@/i18n'
import { boundsOf, CARD } from './layout'
import { useTeam } from './useTeam'

// Vue Flow's own minimap updates a component for every node on every frame. Here only the window moves.
const { places, activity, selected } = useTeam()
const { viewport, dimensions, setCenter } = useVueFlow()
const SIZE = { width: 148, height: 108 }

/** It is stretched to fill the map, since a large chart is far taller than it is wide. */
const area = computed(() => {
  const { x, y, width, height } = boundsOf([...places.value.values()])
  const [marginX, marginY] = [CARD.width * 1.5, CARD.height + height / 20]
  return { x: x - marginX, y: y - marginY, width: width + 2 * marginX, height: height + 2 * marginY }
})

const cards = (wanted: (id: string) => boolean) =>
  [...places.value]
    .filter(([id]) => wanted(id))
    .map(([, { x, y }]) => `M${x},${y}h${CARD.width}v${CARD.height}h${-CARD.width}z`)
    .join('')
const all = computed(() => cards(() => true))
const working = computed(() => cards((id) => activity.data?.get(id)?.status === 'working'))
const chosen = computed(() => cards((id) => id === selected.value?.id))

const frame = computed(() => {
  const { x, y, zoom } = viewport.value
  const [scaleX, scaleY] = [SIZE.width / area.value.width, SIZE.height / area.value.height]
  return {
    translate: `${(-x / zoom - area.value.x) * scaleX}px ${(-y / zoom - area.value.y) * scaleY}px`,
    width: `${(dimensions.value.width / zoom) * scaleX}px`,
    height: `${(dimensions.value.height / zoom) * scaleY}px`,
  }
})

function goTo(event: PointerEvent) {
  if (event.buttons !== 1) return
  const { x, y, width, height } = area.value
  const { zoom } = viewport.value
  void setCenter(x + (event.offsetX / SIZE.width) * width, y + (event.offsetY / SIZE.height) * height, { zoom })
}
</script>

<template>
  <div class="minimap panel" role="img" :aria-label="t('team.minimap')" @pointerdown="goTo" @pointermove="goTo">
    <svg v-bind="SIZE" :viewBox="`${area.x} ${area.y} ${area.width} ${area.height}`" preserveAspectRatio="none">
      <path :d="all" fill="var(--border-strong)" />
      <path :d="working" fill="var(--info)" />
      <path :d="chosen" fill="var(--accent)" />
    </svg>
    <div class="frame" :style="frame" />
  </div>
</template>

<style scoped>
.minimap {
  position: absolute;
  z-index: 5;
  bottom: 52px;
  left: 12px;
  overflow: hidden;
  cursor: pointer;
  touch-action: none;
  contain: content;
}
svg {
  display: block;
  pointer-events: none;
}
.frame {
  position: absolute;
  top: 0;
  left: 0;
  min-height: 4px;
  border: 1px solid var(--accent);
  border-radius: 3px;
  background: color-mix(in srgb, var(--accent) 8%, transparent);
  pointer-events: none;
}
</style>
