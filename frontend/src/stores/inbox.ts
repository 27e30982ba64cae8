import { useIntervalFn } from '@vueuse/core'
import { defineStore } from 'pinia'
import { allPages, api } from '@/api/client'
import { resting } from '@/live/resting'
import { useLive } from '@/live/useLive'
import { useSession } from './session'

const POLL_MS = 20_000

export const useInbox = defineStore('inbox', () => {
  const session = useSession()
  const items = useLive({
    key: () => session.user?.id,
    load: () => allPages((query) => api.GET('/api/inbox', { params: { query } })),
    when: (event) => event.project_id !== null,
  })
  // A resting tab hears no events, but its title still shows the count.
  useIntervalFn(() => resting.value && items.refreshSoon(), POLL_MS)
  return { items }
})
