import { computed, type WritableComputedRef } from 'vue'
import { useRoute, useRouter } from 'vue-router'

/** A choice that is kept in the address. Without one there, it is the first. */
export function useQueryChoice<Value extends string>(
  name: string,
  values: () => readonly [Value, ...Value[]],
): WritableComputedRef<Value> {
  const route = useRoute()
  const router = useRouter()
  return computed({
    get: () => values().find((value) => value === route.query[name]) ?? values()[0],
    set: (value) => void router.replace({ query: { ...route.query, [name]: value } }),
  })
}
