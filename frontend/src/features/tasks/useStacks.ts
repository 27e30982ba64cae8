import { computed } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import { about, useLive } from '@/live/useLive'

export interface StackPlace {
  /** The whole stack, bottom first. */
  stack: Schemas['StackedTask'][]
  /** 1 is the bottom. */
  position: number
  under: string[]
}

/** Where each stacked task of an iteration sits, by its id. */
export function useStacks(iterationId: () => string | undefined) {
  const stacks = useLive({
    key: iterationId,
    load: (iteration_id) =>
      allPages((page) => api.GET('/api/tasks/stacks', { params: { query: { iteration_id, ...page } } })),
    when: (event) => event.iteration_id === iterationId() && about('task')(event),
  })
  return computed(() => {
    const places = new Map<string, StackPlace>()
    for (const { tasks: stack } of stacks.data ?? [])
      stack.forEach(({ id, under }, index) => places.set(id, { stack, position: index + 1, under }))
    return places
  })
}
