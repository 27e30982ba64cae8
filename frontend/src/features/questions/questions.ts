import { computed, reactive } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'

export type Question = Schemas['QuestionView']
export type Questions = ReturnType<typeof useQuestions>

/** Those of the iteration that `belongs` picks, the oldest first. */
export function useQuestions(belongs: (question: Question) => boolean = () => true) {
  const { scope, inProject } = useProject()
  const live = useLive({
    key: () => scope.value,
    load: (query) => allPages((page) => api.GET('/api/questions', { params: { query: { ...query, ...page } } })),
    when: (event) => inProject(event) && about('question')(event),
  })
  const own = computed(() => live.data?.filter(belongs) ?? [])
  return reactive({
    live,
    open: computed(() => own.value.filter(({ status }) => status === 'open')),
    past: computed(() => own.value.filter(({ status }) => status !== 'open')),
  })
}

export function headingOf({ red_line, task_key, call_id }: Question): string {
  if (call_id) return t('questions.request', { key: task_key })
  if (red_line) return t('questions.redLine', { name: t(`questions.enums.line.${red_line}`) })
  return task_key ? t('questions.agentAsks', { key: task_key }) : t('questions.leaderAsks')
}

export function verdictOf({ red_line, call_id }: Question, yes: boolean): string {
  if (call_id) return t(`questions.enums.verdict.request.${yes}`)
  return t(`questions.enums.verdict.${red_line === 'failures' ? 'failures' : red_line ? 'line' : 'plain'}.${yes}`)
}
