import { ref, toValue, watch, type MaybeRefOrGetter, type Ref } from 'vue'
import { useSession } from '@/stores/session'

/** Typed input, kept in this browser for this user until it is discarded. Not for passwords or keys. */
export function useDraft<Value>(
  name: MaybeRefOrGetter<string>,
  blank: () => Value,
): [draft: Ref<Value>, discard: () => void] {
  const userId = useSession().user?.id
  const key = () => `gatecrew.draft.${userId}.${toValue(name)}`
  const draft = ref() as Ref<Value>

  function restore() {
    const kept = localStorage.getItem(key())
    draft.value = kept === null ? blank() : JSON.parse(kept)
  }

  function keep() {
    const text = JSON.stringify(draft.value)
    if (text === JSON.stringify(blank())) localStorage.removeItem(key())
    else localStorage.setItem(key(), text)
  }

  function discard() {
    localStorage.removeItem(key())
    restore()
  }

  watch(key, restore, { immediate: true })
  watch(draft, keep, { deep: true })
  return [draft, discard]
}
