import { defineStore } from 'pinia'
import { allPages, api } from '@/api/client'
import { useLive } from '@/live/useLive'
import { useSession } from './session'

export const useInbox = defineStore('inbox', () => {
  const session = useSession()
  const items = useLive({
    key: () => session.user?.id,
    load: () => allPages((query) => api.GET('/api/inbox', { params: { query } })),
    when: (event) => event.project_id !== null,
  })
  return { items }
})
