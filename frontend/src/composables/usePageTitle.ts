import { computed, onScopeDispose, shallowReactive } from 'vue'

const parts = shallowReactive(new Set<() => string | undefined>())

/** Innermost first, so that a narrow tab shows what tells it from the others. */
export const pageTitle = computed(() =>
  [...parts]
    .map((part) => part())
    .filter(Boolean)
    .reverse()
    .join(' · '),
)

export function usePageTitle(part: () => string | undefined): void {
  parts.add(part)
  onScopeDispose(() => parts.delete(part))
}
