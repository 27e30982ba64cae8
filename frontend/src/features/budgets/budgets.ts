import { computed } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import { useInbox } from '@/stores/inbox'

export type Budget = Schemas['BudgetView']
export type Hold = Schemas['InboxItem']

/** With none named, the monthly budgets. */
export interface Holder {
  task_id?: string
  iteration_id?: string
  project_id?: string
}

export const useBudgets = (holder: () => Holder) =>
  useLive({
    key: holder,
    load: (query) => allPages((page) => api.GET('/api/budgets', { params: { query: { ...query, ...page } } })),
    when: about('budget', 'task', 'stage', 'document', 'revision', 'user', 'project'),
  })

/** The budgets that hold work up. Only the inbox names them. */
export function useHolds(concerns: (hold: Hold) => boolean) {
  const { items } = useInbox()
  return computed(() => items.data?.filter((item) => item.held_by && concerns(item)) ?? [])
}

/** A project's default applies to many, so nothing is spent against it. */
export const isDefault = (budget: Budget) => budget.project_id !== null

export const nameOf = (budget: Budget) =>
  t(`budgets.enums.${isDefault(budget) ? 'each' : 'name'}.${budget.scope}`, { username: budget.username })

// The server refuses ids that do not fit the scope, even null ones.
export const holderOf = ({ scope, task_id, iteration_id, project_id, user_id }: Budget) => ({
  scope,
  task_id: task_id ?? undefined,
  iteration_id: iteration_id ?? undefined,
  project_id: project_id ?? undefined,
  user_id: user_id ?? undefined,
})
