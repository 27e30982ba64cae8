import { useEventListener, useTimeout } from '@vueuse/core'
import { computed, watch, type ComputedRef } from 'vue'
import { useShortcut } from '@/composables/useShortcut'

const GLANCE_MS = 500

/**
 * A key that decides something. Deciding brings up the next item, which a held or doubled key must not decide unseen.
 * The result names the key while it works, for `aria-keyshortcuts`.
 */
export function useDecisionKey(key: string, act: () => unknown, enabled = () => true): ComputedRef<string | undefined> {
  const { ready, start } = useTimeout(GLANCE_MS, { controls: true })
  const armed = () => ready.value && enabled()
  let held = false

  watch(enabled, () => start(), { flush: 'sync' })
  useEventListener('keydown', (event) => (held = event.repeat), { capture: true })
  useShortcut(key, act, () => armed() && !held)
  return computed(() => (armed() ? key.replace(/^[A-Z]$/, 'Shift+$&') : undefined))
}
