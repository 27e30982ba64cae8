import { useIntervalFn } from '@vueuse/core'
import { onScopeDispose, shallowReactive, watch } from 'vue'
import { problemOf } from '@/api/problems'
import type { LoggedEvent, Problem } from '@/api/types'
import { keepUnchanged } from './keepUnchanged'
import { resting } from './resting'
import { onConnected, onEvent } from './stream'

const BURST_MS = 120

export interface Live<Data> {
  /** Undefined until the current key has loaded. Kept while refreshing, and when a refresh fails. */
  data: Data | undefined
  problem: Problem | undefined
  /** Whether there is nothing to show yet. */
  loading: boolean
  refresh: () => Promise<void>
  /** Shares one request with whatever else asks in the same moment. */
  refreshSoon: () => void
}

export interface Source<Data, Key> {
  /** What is being shown, compared as JSON. A new key starts afresh; undefined or null loads nothing. */
  key?: () => Key | undefined | null
  load: (key: Key) => Promise<Data>
  /** The events that put the data out of date. */
  when?: (event: LoggedEvent) => boolean
  /** For what changes without an event. A resting tab catches up when it wakes. */
  pollMs?: number
}

/** Loads data and keeps it current: after the events that concern it, and after a lost connection. */
export function useLive<Data, Key = void>({ key, load, when, pollMs }: Source<Data, Key>): Live<Data> {
  const live = shallowReactive<Live<Data>>({
    data: undefined,
    problem: undefined,
    loading: false,
    refresh,
    refreshSoon,
  })
  const idle = () => key !== undefined && key() == null
  let newest = 0
  let reading = false
  let outdated = false
  let timer: ReturnType<typeof setTimeout> | undefined

  function forgetRequests() {
    clearTimeout(timer)
    timer = undefined
    reading = outdated = false
    return ++newest
  }

  async function refresh() {
    const request = forgetRequests()
    if (idle()) return
    reading = true
    const outcome = await load(key?.() as Key).then(
      (data) => ({ data: keepUnchanged(live.data, data), problem: undefined }),
      (error: unknown) => ({ problem: problemOf(error) }),
    )
    if (request !== newest) return
    reading = false
    Object.assign(live, outcome, { loading: false })
    if (outdated) refreshSoon()
  }

  // A request under way is left to finish, or a steady flow of events would keep any answer from being shown.
  function refreshSoon() {
    if (reading) outdated = true
    else timer ??= setTimeout(refresh, BURST_MS)
  }

  function startAfresh() {
    Object.assign(live, { data: undefined, problem: undefined, loading: !idle() })
    void refresh()
  }

  watch(() => JSON.stringify(key?.()), startAfresh, { immediate: true })
  onEvent((event) => when?.(event) && refreshSoon())
  onConnected(refreshSoon)
  if (pollMs) useIntervalFn(() => resting.value || refreshSoon(), pollMs)
  onScopeDispose(forgetRequests)
  return live
}

/** `about('task', 'stage')` matches every `task.*` and `stage.*` event. */
export function about(...subjects: string[]): (event: LoggedEvent) => boolean {
  return (event) => subjects.some((subject) => event.type.startsWith(`${subject}.`))
}
