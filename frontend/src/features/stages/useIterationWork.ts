import { api, bodyOf } from '@/api/client'
import { useProject } from '@/features/project/context'
import { listRequirements } from '@/features/requirements/requirements'
import { useTasks } from '@/features/tasks/useTasks'
import { useLive } from '@/live/useLive'

export function useIterationTasks() {
  const { scope } = useProject()
  return useTasks(() => scope.value)
}

export function useRequirements() {
  const { scope, inProject } = useProject()
  return useLive({
    key: () => scope.value,
    load: listRequirements,
    when: inProject,
  })
}

/** The checks of the iteration's branch as it is now; null while they have not run. */
export function useBranchChecks(needed = () => true) {
  const { iteration, inProject } = useProject()
  return useLive({
    key: () => (needed() ? iteration.value.id : null),
    load: (iteration_id) =>
      bodyOf(api.GET('/api/iterations/{iteration_id}/checks', { params: { path: { iteration_id } } })),
    when: inProject,
  })
}
