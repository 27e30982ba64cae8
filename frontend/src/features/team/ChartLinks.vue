<script setup lang="ts">
import type { XYPosition } from '@vue-flow/core'
import { computed } from 'vue'
import type { Role } from './chart'
import { CARD } from './layout'
import { useTeam } from './useTeam'

// Vue Flow's edges are a component and an SVG each, which a large chart cannot afford. These are two paths in all.
const props = defineProps<{ dragged?: { role: Role; place: XYPosition } }>()
const { chart, places, selected } = useTeam()
const STUB = 32
const BEND = 10

function link(lead: XYPosition, member: XYPosition): string {
  const [x, y, toY] = [lead.x + CARD.width, lead.y + CARD.height / 2, member.y + CARD.height / 2]
  if (member.x < x + STUB + BEND) return `M${x},${y}C${x + 80},${y} ${member.x - 80},${toY} ${member.x},${toY}`
  const bend = Math.sign(toY - y) * Math.min(BEND, Math.abs(toY - y) / 2)
  return `M${x},${y}h${STUB - BEND}q${BEND},0 ${BEND},${bend}V${toY - bend}q0,${bend} ${BEND},${bend}H${member.x}`
}

function linksTo(members: readonly Role[], placeOf = (id: string) => places.value.get(id)): string {
  return members
    .map(({ id, parent_id }) => {
      const [lead, member] = [placeOf(parent_id ?? ''), placeOf(id)]
      return lead && member ? link(lead, member) : ''
    })
    .join('')
}

const draggedId = computed(() => props.dragged?.role.id)
const resting = computed(() =>
  linksTo(chart.value.roles.filter(({ id, parent_id }) => id !== draggedId.value && parent_id !== draggedId.value)),
)
const marked = computed(() => {
  const role = props.dragged?.role ?? selected.value
  const placeOf = (id: string) => (id === draggedId.value ? props.dragged?.place : places.value.get(id))
  return role ? linksTo([role, ...chart.value.membersOf(role)], placeOf) : ''
})
</script>

<template>
  <svg aria-hidden="true"><path :d="resting" /></svg>
  <svg aria-hidden="true" class="marked"><path :d="marked" /></svg>
</template>

<style scoped>
svg {
  position: absolute;
  z-index: -1;
  overflow: visible;
  fill: none;
  stroke: var(--border-strong);
  stroke-width: 1.5;
  pointer-events: none;
}
.marked {
  stroke: var(--accent);
}
</style>
