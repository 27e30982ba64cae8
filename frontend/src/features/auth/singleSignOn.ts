import { api, bodyOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import { useLive } from '@/live/useLive'

// Only this tab can read it, so only this tab can finish the sign-in that it began.
const KEY = 'gatecrew.oidc'

interface Visit {
  flow: string
  next?: string
  linking?: boolean
}

export function useIdentityProvider() {
  return useLive({ load: () => bodyOf(api.GET('/api/auth/oidc')) })
}

export function visitProvider({ url, flow }: Schemas['OidcVisit'], purpose: Omit<Visit, 'flow'>) {
  sessionStorage.setItem(KEY, JSON.stringify({ flow, ...purpose }))
  location.assign(url)
}

export function takeVisit(): Visit | null {
  const visit = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Visit | null
  sessionStorage.removeItem(KEY)
  return visit
}
