import { keysIn } from '@/features/tasks/keys'
import type { Plan } from './documents'

/** A planned task as it is typed: its lists are text. */
export type TaskDraft = Record<keyof Plan['tasks'][number], string>

export interface PlanDraft {
  setup_command: string
  check_command: string
  tasks: TaskDraft[]
}

/** An unsaved change to version `base`: of its text, or of its plan. */
export type Edit = { base: number } & ({ markdown: string } | { plan: PlanDraft })

export function blankTask(others: TaskDraft[]): TaskDraft {
  let number = others.length + 1
  while (others.some(({ key }) => key === `T${number}`)) number++
  return {
    key: `T${number}`,
    title: '',
    description: '',
    role: others.at(-1)?.role ?? 'backend',
    depends_on: '',
    requirements: '',
  }
}

export function draftOf(plan?: Plan | null): PlanDraft {
  return {
    setup_command: plan?.setup_command ?? '',
    check_command: plan?.check_command ?? '',
    tasks: plan?.tasks.map(({ description = '', depends_on = [], requirements = [], ...task }) => ({
      ...task,
      description,
      depends_on: depends_on.join(', '),
      requirements: requirements.join(', '),
    })) ?? [blankTask([])],
  }
}

export function planOf(draft: PlanDraft): Plan {
  const tasks = draft.tasks.map((task) => ({
    ...task,
    depends_on: keysIn(task.depends_on),
    requirements: keysIn(task.requirements.toUpperCase()),
  }))
  return { ...draft, tasks }
}
