import { computed, ref, toValue, watch, type ComputedRef, type MaybeRefOrGetter, type Ref } from 'vue'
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

/** A draft of something saved. A change from elsewhere shows at once, unless it would overwrite what is being typed. */
export function useDraftOfSaved<Value>(
  name: MaybeRefOrGetter<string>,
  asSaved: () => Value,
): [draft: Ref<Value>, discard: () => void, changed: ComputedRef<boolean>] {
  const [draft, discard] = useDraft(name, asSaved)
  const saved = computed(() => JSON.stringify(asSaved()))
  watch(saved, (_, before) => JSON.stringify(draft.value) === before && discard())
  return [draft, discard, computed(() => JSON.stringify(draft.value) !== saved.value)]
}
