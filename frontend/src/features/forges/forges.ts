import { api, bodyOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'

export type Forge = Schemas['ForgeView']
export type PullRequest = Schemas['PullRequestView']

export const FORGES = ['github', 'gitlab', 'gitea', 'gitee'] as const

export const forgeName = (forge: string): string => t(`forges.enums.name.${forge}`)

export const sendPullRequest = (body: Schemas['NewPullRequest']) => api.POST('/api/pull-requests', { body })

export const stopPullRequest = (iteration_id: string) => api.POST('/api/pull-requests/stop', { body: { iteration_id } })

export async function newestPullRequest(iteration_id: string): Promise<PullRequest | null> {
  const { items } = await bodyOf(api.GET('/api/pull-requests', { params: { query: { iteration_id, limit: 1 } } }))
  return items[0] ?? null
}

export function useForge() {
  const { project, inProject } = useProject()
  return useLive({
    key: () => project.value.id,
    load: (project_id) => bodyOf(api.GET('/api/projects/{project_id}/forge', { params: { path: { project_id } } })),
    when: (event) => inProject(event) && about('forge')(event),
  })
}

/** Nothing is loaded while there is no commit. */
export function useOutsideCi(commit: () => string | undefined) {
  const { iteration, inProject } = useProject()
  return useLive({
    key: commit,
    load: (commit) => bodyOf(api.GET('/api/ci', { params: { query: { iteration_id: iteration.value.id, commit } } })),
    when: (event) => inProject(event) && about('ci', 'forge')(event),
  })
}

export const needsCi = (ci: Schemas['CiView'] | undefined, stage: number): boolean =>
  ci?.gate != null && stage >= ci.gate
