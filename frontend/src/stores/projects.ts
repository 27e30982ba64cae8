import { defineStore } from 'pinia'
import { allPages, api } from '@/api/client'
import { about, useLive } from '@/live/useLive'
import { useSession } from './session'

export const useProjects = defineStore('projects', () => {
  const session = useSession()
  const active = useLive({
    key: () => session.user?.id,
    load: () => allPages((query) => api.GET('/api/projects', { params: { query } })),
    when: about('project', 'member', 'iteration', 'stage'),
  })
  return { active }
})
