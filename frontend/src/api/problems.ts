import { t } from '@/i18n'
import type { Problem } from './types'

export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail)
  }
}

function localProblem(code: string, detail: string, remedy: string, status = 0): Problem {
  return { type: 'about:blank', title: detail, status, code, detail, remedy, field: null }
}

export function unreachable(status?: number): ProblemError {
  return new ProblemError(localProblem('unreachable', t('common.unreachable'), t('common.unreachableRemedy'), status))
}

/** An answer that is no problem document comes from a proxy in front of the server. */
export async function refusal(response: Response): Promise<ProblemError> {
  const documented = response.headers.get('Content-Type') === 'application/problem+json'
  return documented ? new ProblemError(await response.json()) : unreachable(response.status)
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  console.error(error)
  return localProblem('console', String(error), t('common.reloadRemedy'))
}
