import { useDialog } from 'naive-ui'
import { api } from '@/api/client'
import type { Task } from '@/api/types'
import { useAction } from '@/composables/useAction'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

export const PRIORITIES = ['critical', 'standard', 'exploratory'] as const
const PATHS = {
  accept: '/api/tasks/{task_id}/accept',
  retry: '/api/tasks/{task_id}/retry',
  take: '/api/tasks/{task_id}/take',
  give_back: '/api/tasks/{task_id}/give-back',
  cancel: '/api/tasks/{task_id}/cancel',
} as const
const REFUSED_IN_DEMO: Task['actions'] = ['take', 'request_changes']

/** Something that one click or drop does. Approving is never one: it takes reading the commit. */
export interface Move {
  name: keyof typeof PATHS | Task['priority']
  label: string
  run: () => unknown
}

export function useTaskMoves(afterwards?: (task: Task, name: Move['name']) => unknown) {
  const { canReview, project } = useProject()
  const dialog = useDialog()
  const send = useAction(async (task: Task, name: Move['name']) => {
    const params = { path: { task_id: task.id } }
    if (isPriority(name)) await api.PATCH('/api/tasks/{task_id}', { params, body: { priority: name } })
    else await api.POST(PATHS[name], { params })
    await afterwards?.(task, name)
  })

  function allows(task: Task, action: Task['actions'][number]): boolean {
    return canReview.value && task.actions.includes(action) && !(project.value.demo && REFUSED_IN_DEMO.includes(action))
  }

  function move(task: Task, name: keyof typeof PATHS): Move {
    const cancelling = task.proposed ? 'decline' : task.status === 'running' ? 'stop' : 'cancel'
    const label = t(`tasks.enums.move.${name === 'cancel' ? cancelling : name}`)
    const confirm = () =>
      dialog.warning({
        title: `${task.key} ${task.title}`,
        content: t(`tasks.enums.consequence.${name}`),
        showIcon: false,
        positiveText: label,
        negativeText: t('tasks.keep'),
        onPositiveClick: () => send.run(task, name),
      })
    const interrupts =
      name === 'take' ? ['running', 'in_review'].includes(task.status) : name === 'cancel' && cancelling === 'cancel'
    return { name, label, run: interrupts ? confirm : () => send.run(task, name) }
  }

  function moves(task: Task): Move[] {
    const names = Object.keys(PATHS) as (keyof typeof PATHS)[]
    const priorities = allows(task, 'reorder') ? PRIORITIES.filter((priority) => priority !== task.priority) : []
    return [
      ...priorities.map((name) => ({ name, label: t(`tasks.enums.move.${name}`), run: () => send.run(task, name) })),
      ...names.filter((name) => allows(task, name)).map((name) => move(task, name)),
    ]
  }

  return { allows, moves }
}

export function isPriority(name: Move['name']): name is Task['priority'] {
  return (PRIORITIES as readonly string[]).includes(name)
}
