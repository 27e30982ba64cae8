import { allPages, api, bodyOf } from '@/api/client'
import type { LoggedEvent } from '@/api/types'
import { useProject } from '@/features/project/context'
import { about, useLive } from '@/live/useLive'

interface Place {
  ref: string
  path: string
}

export function readFile(project_id: string, query: Place) {
  return bodyOf(api.GET('/api/projects/{project_id}/file', { params: { path: { project_id }, query } }))
}

/** Reads from the project's repository, and again whenever one of its branches may have moved. */
export function useRepository<Data, Key>(key: () => Key, read: (project_id: string, key: Key) => Promise<Data>) {
  const { project, inProject } = useProject()
  const movesBranch = (event: LoggedEvent) =>
    event.type === 'task.merged' || about('stage', 'iteration', 'project')(event)
  return useLive({
    key,
    load: (current: Key) => read(project.value.id, current),
    when: (event) => inProject(event) && movesBranch(event),
  })
}

export function useFolder(place: () => Place) {
  return useRepository(place, (project_id, query) =>
    allPages((page) =>
      api.GET('/api/projects/{project_id}/tree', { params: { path: { project_id }, query: { ...query, ...page } } }),
    ),
  )
}
