import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'

export const useSkills = () =>
  useLive({
    load: () => allPages((query) => api.GET('/api/skills', { params: { query } })),
    when: about('skill', 'bundle'),
  })

export function requirementsOf({ programs, variables }: Pick<Schemas['SkillView'], 'programs' | 'variables'>) {
  const names = [...programs, ...variables.map((name) => `$${name}`)]
  return names.length ? t('team.skill.requires', { names: names.join(', ') }) : ''
}
