import { createInjectionState } from '@vueuse/core'
import { computed } from 'vue'
import { useRoute, type LocationQueryRaw, type RouteLocationRaw, type RouteParamsRawGeneric } from 'vue-router'
import type { Iteration, LoggedEvent, Project, Stage } from '@/api/types'

export interface LoadedProject {
  project: Project
  iterations: Iteration[]
  /** The one that `?iteration=` names, or else the newest. */
  iteration: Iteration
  stages: Stage[]
}

const [provideProject, injectProject] = createInjectionState(
  (loaded: () => LoadedProject, refresh: () => Promise<void>) => {
    const route = useRoute()
    const project = computed(() => loaded().project)
    const iteration = computed(() => loaded().iteration)
    const stages = computed(() => loaded().stages)
    return {
      project,
      iteration,
      stages,
      iterations: computed(() => loaded().iterations),
      /** The furthest stage that has been unlocked. */
      currentStage: computed(() => stages.value.findLast((stage) => stage.status !== 'locked')?.number ?? 0),
      /** The query that selects this iteration in the API's lists. */
      scope: computed(() => ({ project_id: project.value.id, iteration_id: iteration.value.id })),
      canReview: computed(() => project.value.role !== 'viewer'),
      isOwner: computed(() => project.value.role === 'owner'),
      inProject: (event: LoggedEvent) => event.project_id === project.value.id,
      /** A page of this project, in the selected iteration. */
      linkTo: (name: string, params: RouteParamsRawGeneric = {}, query: LocationQueryRaw = {}): RouteLocationRaw => ({
        name,
        params: { projectId: project.value.id, ...params },
        query: { iteration: route.query.iteration, ...query },
      }),
      refresh,
    }
  },
)

export { provideProject }

export function useProject() {
  const context = injectProject()
  if (!context) throw new Error('useProject() works only under ProjectLayout.')
  return context
}
