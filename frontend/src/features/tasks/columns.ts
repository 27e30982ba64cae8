import type { Task } from '@/api/types'
import type { StackPlace } from './useStacks'
import { isPriority, PRIORITIES, type Move } from './useTaskMoves'

export const COLUMNS = ['todo', 'running', 'review', 'done', 'stopped'] as const
export type Column = (typeof COLUMNS)[number]

const COLUMN_OF: Record<Task['status'], Column> = {
  blocked: 'todo',
  ready: 'todo',
  waiting: 'todo',
  running: 'running',
  in_review: 'review',
  approved: 'done',
  merged: 'done',
  failed: 'stopped',
  cancelled: 'stopped',
}
const DESTINATIONS: Partial<Record<Move['name'], Column>> = { retry: 'todo', accept: 'running', cancel: 'stopped' }

const place = (task: Task) => (task.proposed || task.status === 'failed' ? -1 : PRIORITIES.indexOf(task.priority))

/** What waits for a person comes first, then the rest by priority. A stack in review stays together, bottom first. */
export function tasksIn(column: Column, tasks: Task[], stacks: Map<string, StackPlace>): Task[] {
  const cards = tasks
    .filter(({ status }) => COLUMN_OF[status] === column)
    .sort((one, other) => place(one) - place(other))
  if (column !== 'review') return cards
  const byId = new Map(cards.map((task) => [task.id, task]))
  const together = new Set(cards.flatMap((task) => (stacks.get(task.id)?.stack ?? [task]).map(({ id }) => id)))
  return [...together].flatMap((id) => byId.get(id) ?? [])
}

/** Where a card is dropped to make the move. Priorities are in its own column. */
export function destinationOf(move: Move, task: Task): Column | undefined {
  return isPriority(move.name) ? COLUMN_OF[task.status] : DESTINATIONS[move.name]
}
