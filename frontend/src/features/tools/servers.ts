import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import { about, useLive } from '@/live/useLive'
import { useSession } from '@/stores/session'

export type ToolServer = Schemas['ToolServerView']

export const ofServer = ({ id }: ToolServer) => ({ params: { path: { tool_server_id: id } } })

/** Only admins may read them. */
export function useToolServers() {
  const { isAdmin } = useSession()
  return useLive({
    load: async () => (isAdmin ? allPages((query) => api.GET('/api/tool-servers', { params: { query } })) : []),
    when: about('tool_server'),
  })
}
