<script setup lang="ts">
import { MessageCircleQuestionMark, OctagonAlert } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import CheckBox from '@/components/CheckBox.vue'
import ChoiceCards from '@/components/ChoiceCards.vue'
import NoticeBox from '@/components/NoticeBox.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { useDraft } from '@/composables/useDraft'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import { headingOf, verdictOf, type Question } from './questions'
import QuestionText from './QuestionText.vue'

const MAX_TEXT_BYTES = 8192

// `afterwards` is no event, because the card may be gone before the server's reply is here.
const { question, afterwards } = defineProps<{
  question: Question
  readonly?: boolean
  afterwards: () => Promise<unknown>
}>()
const params = { path: { question_id: question.id } }
const [draft, discard] = useDraft(`answer.${question.id}`, () => ({
  choice: '',
  choices: [] as string[],
  text: '',
  comment: '',
}))

const session = useSession()
const needsAdmin = computed(() => !!question.call_id && !session.isAdmin)

const howMany = computed(() => {
  const { minimum, maximum } = question
  return minimum === maximum ? t('questions.chooseExactly', { minimum }) : t('questions.choose', { minimum, maximum })
})
const tooLong = computed(() => new Blob([draft.value.text.trim()]).size > MAX_TEXT_BYTES)
/** Undefined while what was entered is no answer yet. */
const entered = computed(() => {
  const { choice, choices, text } = draft.value
  if (question.kind === 'choices')
    return choices.length >= question.minimum && choices.length <= question.maximum ? choices : undefined
  return (tooLong.value ? '' : choice || text.trim()) || undefined
})

const send = useAction(
  async (answer: Schemas['NewAnswer']['answer'] | null) => {
    await (answer === null
      ? api.POST('/api/questions/{question_id}/skip', { params })
      : api.POST('/api/questions/{question_id}/answer', { params, body: { answer, comment: draft.value.comment } }))
    discard()
    await afterwards()
  },
  { inline: true },
)
const submit = () => entered.value && send.run(entered.value)
</script>

<template>
  <NoticeBox
    :tone="question.red_line ? 'danger' : 'accent'"
    :icon="question.red_line ? OctagonAlert : MessageCircleQuestionMark"
    :title="headingOf(question)"
    class="card"
  >
    <div class="stack asked"><QuestionText :question /></div>
    <template v-if="readonly">
      <ul v-if="question.options.length">
        <li v-for="option in question.options" :key="option">{{ option }}</li>
      </ul>
      <p class="muted">{{ t('questions.reviewersAnswer') }}</p>
    </template>
    <form
      v-else
      class="stack"
      @submit.prevent="submit"
      @keydown.enter.stop="($event.ctrlKey || $event.metaKey) && submit()"
    >
      <ChoiceCards
        v-if="question.kind === 'choice'"
        v-model="draft.choice"
        :label="t('questions.chooseOne')"
        :options="question.options.map((value) => ({ value, label: value }))"
      />
      <div v-else-if="question.kind === 'choices'" class="stack" role="group" :aria-label="howMany">
        <p class="how-many">{{ howMany }}</p>
        <CheckBox v-for="value in question.options" :key="value" v-model="draft.choices" :label="value" :value />
      </div>
      <TextField
        v-if="question.kind === 'text'"
        v-model="draft.text"
        type="textarea"
        :label="t('questions.yourAnswer')"
        :error="tooLong ? t('questions.tooLong') : undefined"
      />
      <TextField
        v-else
        v-model="draft.comment"
        type="textarea"
        :rows="1"
        maxlength="4000"
        :label="t('questions.comment')"
      />
      <p v-if="question.red_line">
        {{ t(`questions.enums.refusing.${question.paths.length ? 'files' : question.red_line}`) }}
      </p>
      <p v-if="needsAdmin">{{ t('questions.adminsGrant') }}</p>
      <ProblemAlert :problem="send.problem" />
      <div class="row wrap">
        <template v-if="question.kind === 'confirm'">
          <NButton
            :type="question.red_line ? 'error' : 'primary'"
            :disabled="send.pending || needsAdmin"
            @click="send.run(true)"
            >{{ verdictOf(question, true) }}</NButton
          >
          <NButton :disabled="send.pending" @click="send.run(false)">{{ verdictOf(question, false) }}</NButton>
        </template>
        <NButton v-else type="primary" attr-type="submit" :disabled="!entered" :loading="send.pending">{{
          t('questions.answer')
        }}</NButton>
        <NButton
          v-if="!question.red_line && !question.call_id"
          quaternary
          :disabled="send.pending"
          @click="send.run(null)"
          >{{ t('questions.leave') }}</NButton
        >
      </div>
    </form>
  </NoticeBox>
</template>

<style scoped>
.card {
  max-width: 860px;
}
.asked > :deep(p) {
  font-size: 16px;
}
.how-many {
  font-weight: 500;
}
ul {
  margin: 0;
  padding-left: 16px;
}
</style>
