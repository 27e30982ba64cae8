import { watchEffect } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { useInbox } from '@/stores/inbox'
import { idOf, pageOf, type Subject } from './items'

/** Call the result after a decision. On a page opened from the inbox, it goes to the next item or back there. */
export function useNextInInbox(): (decided: Subject) => Promise<void> {
  const route = useRoute()
  const router = useRouter()
  const { items } = useInbox()
  const { path } = route

  // By the time of the call, the decided item may have left the list, and with it its place.
  const waitedSince = new Map<string, string>()
  watchEffect(() => items.data?.forEach((item) => waitedSince.set(idOf(item), item.since)))

  return async (decided) => {
    if (route.query.from !== 'inbox') return
    const since = waitedSince.get(idOf(decided)) ?? ''
    await items.refresh()
    if (route.path !== path) return
    const others = (items.data ?? []).filter((item) => idOf(item) !== idOf(decided))
    const next = others.find((item) => item.since >= since) ?? others[0]
    await router.push(next ? pageOf(next) : { name: 'inbox' })
  }
}
