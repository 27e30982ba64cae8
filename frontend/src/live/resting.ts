import { useDocumentVisibility } from '@vueuse/core'
import { onWatcherCleanup, ref, watch } from 'vue'

const GRACE_MS = 5000

const visibility = useDocumentVisibility()

/**
 * Whether the tab has been out of sight for a while. It then holds no event stream:
 * over HTTP/1.1 a browser gives a server six connections, for all its tabs together.
 */
export const resting = ref(visibility.value === 'hidden')

watch(visibility, (now) => {
  if (now === 'visible') {
    resting.value = false
  } else {
    const timer = setTimeout(() => (resting.value = true), GRACE_MS)
    onWatcherCleanup(() => clearTimeout(timer))
  }
})
