import { api, bodyOf } from '@/api/client'
import type { Project, Schemas } from '@/api/types'

export interface EnvironmentForm {
  checks: Required<Schemas['NewCheck']>[]
  services: Project['services']
  variables: { name: string; value: string }[]
  run: Required<Schemas['NewRun']>
}

const AT_THE_ROOT = { command: '', folder: '', setup_command: '' }

export const blankCheck = (name: string) => ({ name, ...AT_THE_ROOT })

export function environmentForm({ checks, services, variables, run }: Schemas['Environment']): EnvironmentForm {
  return {
    checks: checks.map((check) => ({ ...blankCheck(''), ...check })),
    services: [...services],
    variables: Object.entries(variables).map(([name, value]) => ({ name, value })),
    run: { ...AT_THE_ROOT, path: '/', ...run },
  }
}

export function environmentChange({ checks, services, variables, run }: EnvironmentForm): Schemas['ProjectChange'] {
  return {
    checks: checks.length ? checks : undefined,
    services,
    variables: Object.fromEntries(variables.map(({ name, value }) => [name, value])),
    run,
  }
}

export async function proposedEnvironment(project_id: string): Promise<EnvironmentForm> {
  const params = { path: { project_id } }
  return environmentForm(await bodyOf(api.GET('/api/projects/{project_id}/proposed-checks', { params })))
}
