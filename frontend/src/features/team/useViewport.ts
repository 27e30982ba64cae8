import {
  getTransformForBounds,
  type Rect,
  type ViewportTransform,
  type VueFlowStore,
  type XYPosition,
} from '@vue-flow/core'
import { StorageSerializers, useLocalStorage } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import { useSession } from '@/stores/session'
import { boundsOf, CARD } from './layout'
import { useTeam } from './useTeam'

export const ZOOM = { named: 0.12, min: 0.2, detailed: 0.45, opening: 0.6, max: 1.5 }
const MARGIN = 24

/** What part of the chart is in sight, kept in this browser for this person. */
export function useViewport(flow: VueFlowStore) {
  const { chart, places, selected } = useTeam()
  const kept = useLocalStorage<ViewportTransform | null>(`gatecrew.viewport.${useSession().user?.id}`, null, {
    serializer: StorageSerializers.object,
    listenToStorageChanges: false,
  })

  function showing(area: Rect, least: number, most: number) {
    const { width, height } = flow.dimensions.value
    return getTransformForBounds(area, width, height, least, most, 0.06)
  }
  const whole = computed(() => showing(boundsOf([...places.value.values()]), 0, 1))
  const minZoom = computed(() => Math.min(ZOOM.min, whole.value.zoom || ZOOM.min))

  /** A chart that would need less than `least` is shown from its leader on. */
  function fit(least = 0) {
    const leader = boundsOf([places.value.get(chart.value.leader.id) as XYPosition])
    show(whole.value.zoom >= least ? whole.value : { ...showing(leader, least, least), x: MARGIN - leader.x * least })
  }

  /** Pans no further than it takes to have the role's card in sight. */
  function reveal(id = '') {
    const place = places.value.get(id)
    if (!place) return
    const { x, y, zoom } = flow.viewport.value
    const { width, height } = flow.dimensions.value
    const within = (offset: number, start: number, size: number, room: number) =>
      Math.min(Math.max(offset, MARGIN - start * zoom), room - MARGIN - (start + size) * zoom)
    show({ x: within(x, place.x, CARD.width, width), y: within(y, place.y, CARD.height, height), zoom })
  }

  function show(viewport: ViewportTransform) {
    void flow.setViewport(viewport)
  }

  const ready = ref(false)
  flow.onInit(() => {
    if (kept.value) show(kept.value)
    else fit(ZOOM.opening)
    ready.value = true
  })
  // The drawer narrows the canvas as it opens, and a new lead moves the card.
  const selectedPlace = () => JSON.stringify(places.value.get(selected.value?.id ?? ''))
  watch([selectedPlace, () => flow.dimensions.value.width, ready], () => ready.value && reveal(selected.value?.id))
  watch(flow.viewport, (viewport) => ready.value && (kept.value = { ...viewport }))

  return { minZoom, fit, reveal }
}
