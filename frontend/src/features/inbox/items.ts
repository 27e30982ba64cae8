import type { RouteLocationRaw } from 'vue-router'
import type { Schemas } from '@/api/types'

export type InboxItem = Schemas['InboxItem']

export interface Subject {
  stage_id: string
  task_id?: string | null
}

export const idOf = (subject: Subject): string => subject.task_id ?? subject.stage_id

/** The page on which the item is read and decided. */
export function pageOf(item: InboxItem): RouteLocationRaw {
  const query = { iteration: item.iteration_id, from: 'inbox' }
  return item.task_id
    ? { name: 'task', params: { projectId: item.project_id, taskId: item.task_id }, query }
    : { name: 'stage', params: { projectId: item.project_id, number: item.stage }, query }
}
