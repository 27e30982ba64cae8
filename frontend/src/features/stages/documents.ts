import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import { useLive, type Live } from '@/live/useLive'

export type Document = Schemas['DocumentView']
export type Plan = Schemas['Plan']

/** Every version of a stage's document, the oldest first. */
export function useDocuments(stageId: () => string | null): Live<Document[]> {
  return useLive({
    key: stageId,
    load: (stage_id) => allPages((page) => api.GET('/api/documents', { params: { query: { stage_id, ...page } } })),
    when: (event) => event.type === 'document.created' && event.stage_id === stageId(),
  })
}
