import { defineStore } from 'pinia'
import { computed, onWatcherCleanup, watch } from 'vue'
import { api, bodyOf, token } from '@/api/client'
import { useLiveText } from '@/live/liveText'
import { resting } from '@/live/resting'
import { followEvents } from '@/live/stream'
import { about, useLive } from '@/live/useLive'

export const useSession = defineStore('session', () => {
  const signedIn = computed(() => token.value !== '')
  const me = useLive({
    key: () => signedIn.value || null,
    load: () => bodyOf(api.GET('/api/auth/me')),
    when: about('user', 'worker'),
  })
  const user = computed(() => me.data)
  const isAdmin = computed(() => me.data?.is_admin === true)
  const isOperator = computed(() => me.data?.is_operator === true)

  useLiveText() // It must hear the stream from the first frame on.
  watch(
    [token, resting],
    () => {
      if (!token.value || resting.value) return
      const stop = new AbortController()
      void followEvents(stop.signal)
      onWatcherCleanup(() => stop.abort())
    },
    { immediate: true },
  )

  function signIn(accessToken: string) {
    token.value = accessToken
  }

  function signOut() {
    token.value = ''
  }

  return { me, user, isAdmin, isOperator, signedIn, signIn, signOut }
})
