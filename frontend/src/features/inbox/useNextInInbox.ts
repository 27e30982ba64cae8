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
  const lastListed = new Map<string, string[]>()
  watchEffect(() => {
    const ids = items.data?.map(idOf) ?? []
    for (const id of ids) lastListed.set(id, ids)
  })

  return async (decided) => {
    if (route.query.from !== 'inbox') return
    const listed = lastListed.get(idOf(decided)) ?? []
    const passed = new Set(listed.slice(0, listed.indexOf(idOf(decided))))
    await items.refresh()
    if (route.path !== path) return
    const others = (items.data ?? []).filter((item) => idOf(item) !== idOf(decided))
    const next = others.find((item) => !passed.has(idOf(item))) ?? others[0]
    await router.push(next ? pageOf(next) : { name: 'inbox' })
  }
}
