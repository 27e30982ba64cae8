import { createInjectionState } from '@vueuse/core'
import { computed, reactive } from 'vue'
import { useDraft } from '@/composables/useDraft'

export interface DraftRemark {
  quote: string
  text: string
  /** Where the passage begins, and in which version. */
  line: number
  version: number
}

const [provideFeedback, injectFeedback] = createInjectionState((stageId: string) => {
  const [draft, discard] = useDraft(`feedback.${stageId}`, () => ({ comment: '', remarks: [] as DraftRemark[] }))
  const written = computed(() => draft.value.remarks.filter(({ text }) => text.trim()))
  const count = computed(() => written.value.length + (draft.value.comment.trim() ? 1 : 0))
  const remove = (remark: DraftRemark) => (draft.value.remarks = draft.value.remarks.filter((kept) => kept !== remark))
  return reactive({ draft, written, count, remove, discard })
})

export { provideFeedback }

/** What the reviewer has written about a stage and not yet sent with a rejection. */
export function useFeedback() {
  const feedback = injectFeedback()
  if (!feedback) throw new Error('useFeedback() works only under StageView.')
  return feedback
}
