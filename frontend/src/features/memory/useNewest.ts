import { ref, watch } from 'vue'
import { api, newest } from '@/api/client'
import { useProject } from '@/features/project/context'
import { about, useLive } from '@/live/useLive'

type Scope = ReturnType<typeof useProject>['scope']['value']
const MORE = 20

/** The start of one of the iteration's lists, kept current by the events about `subject`. */
function useNewest<Data>(subject: string, first: number, read: (count: number, scope: Scope) => Promise<Data>) {
  const { scope, inProject } = useProject()
  const wanted = ref(first)
  const live = useLive({
    key: () => scope.value,
    load: (key) => read(wanted.value, key),
    when: (event) => inProject(event) && about(subject, 'iteration')(event),
  })
  watch(wanted, live.refresh)
  return { live, showMore: () => (wanted.value += MORE) }
}

export const useBriefings = () =>
  useNewest('briefing', 1, (count, scope) =>
    newest(count, (page) => api.GET('/api/briefings', { params: { query: { ...scope, ...page } } })),
  )

export const usePosts = () =>
  useNewest('post', MORE, (count, scope) =>
    newest(count, (page) => api.GET('/api/posts', { params: { query: { ...scope, ...page } } })),
  )
