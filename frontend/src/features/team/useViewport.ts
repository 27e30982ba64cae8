import { getTransformForBounds, type ViewportTransform, type VueFlowStore, type XYPosition } from '@vue-flow/core'
import { StorageSerializers, useLocalStorage } from '@vueuse/core'
import { ref, watch } from 'vue'
import { useSession } from '@/stores/session'
import { boundsOf, CARD } from './layout'
import { useTeam } from './useTeam'

export const ZOOM = { min: 0.1, legible: 0.45, max: 1.5 }
const MARGIN = 24

/** What part of the chart is in sight, kept in this browser for this person. */
export function useViewport(flow: VueFlowStore) {
  const { chart, places, selected } = useTeam()
  const kept = useLocalStorage<ViewportTransform | null>(`gatecrew.viewport.${useSession().user?.id}`, null, {
    serializer: StorageSerializers.object,
    listenToStorageChanges: false,
  })

  /** A chart that is too large for that is shown around its leader. */
  function fit(minZoom = ZOOM.min) {
    const { width, height } = flow.dimensions.value
    const whole = getTransformForBounds(boundsOf([...places.value.values()]), width, height, 0, 1, 0.06)
    const leader = boundsOf([places.value.get(chart.value.leader.id) as XYPosition])
    const around = getTransformForBounds({ ...leader, width: 3 * CARD.width }, width, height, minZoom, minZoom)
    show(whole.zoom >= minZoom ? whole : around)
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
    else fit(ZOOM.legible + 0.1)
    ready.value = true
  })
  // The drawer narrows the canvas as it opens.
  watch([() => selected.value?.id, () => flow.dimensions.value.width, ready], ([id]) => ready.value && reveal(id))
  watch(flow.viewport, (viewport) => ready.value && (kept.value = { ...viewport }))

  return { fit, reveal }
}
