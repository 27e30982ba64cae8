import { useMessage } from 'naive-ui'
import { shallowReactive } from 'vue'
import { problemOf } from '@/api/problems'
import type { Problem } from '@/api/types'

export interface Action<Arguments extends unknown[]> {
  /** Resolves to whether it succeeded. Does nothing while an earlier run is pending. */
  run: (...values: Arguments) => Promise<boolean>
  pending: boolean
  problem: Problem | undefined
}

/** A failure appears as a passing message, unless the caller shows `problem` `inline`. */
export function useAction<Arguments extends unknown[]>(
  perform: (...values: Arguments) => Promise<unknown>,
  { inline = false } = {},
): Action<Arguments> {
  const message = useMessage()
  const action = shallowReactive<Action<Arguments>>({ run, pending: false, problem: undefined })

  async function run(...values: Arguments) {
    if (action.pending) return false
    action.pending = true
    action.problem = undefined
    try {
      await perform(...values)
      return true
    } catch (error) {
      action.problem = problemOf(error)
      if (!inline)
        message.error(`${action.problem.detail} ${action.problem.remedy}`, { duration: 8000, closable: true })
      return false
    } finally {
      action.pending = false
    }
  }

  return action
}
