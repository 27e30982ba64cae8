<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import { useTemplateRef } from 'vue'
import { useAction } from '@/composables/useAction'
import { useShortcut } from '@/composables/useShortcut'
import { t } from '@/i18n'
import KeyHint from './KeyHint.vue'
import ProblemAlert from './ProblemAlert.vue'

// Open for as long as it is mounted. A failure is shown in it, so what was typed stays.
const props = defineProps<{
  title: string
  description?: string
  submit: string
  /** Without it there is nothing to cancel, and the button only closes. */
  perform?: () => Promise<unknown>
  danger?: boolean
  disabled?: boolean
}>()
const emit = defineEmits<{ close: [] }>()
const action = useAction(
  async () => {
    await props.perform?.()
    emit('close')
  },
  { inline: true },
)
const form = useTemplateRef('form')
useShortcut(
  'mod+Enter',
  () => form.value?.requestSubmit(),
  () => !props.disabled,
)
</script>

<template>
  <NModal show :mask-closable="false" @esc="emit('close')">
    <div class="dialog panel" role="dialog" aria-modal="true" :aria-label="title">
      <form ref="form" class="stack" @submit.prevent="action.run()">
        <h2>{{ title }}</h2>
        <p v-if="description" class="muted">{{ description }}</p>
        <slot :pending="action.pending" />
        <ProblemAlert :problem="action.problem" />
        <div class="row wrap buttons">
          <KeyHint keys="mod+Enter" class="hint" />
          <NButton v-if="perform" @click="emit('close')">{{ t('common.enums.action.cancel') }}</NButton>
          <NButton :type="danger ? 'error' : 'primary'" attr-type="submit" :disabled :loading="action.pending">{{
            submit
          }}</NButton>
        </div>
      </form>
    </div>
  </NModal>
</template>

<style scoped>
.dialog {
  width: min(540px, 100vw - 28px);
  padding: 20px;
  background: var(--raised);
  box-shadow: var(--shadow);
  overflow-wrap: anywhere;
}
h2 {
  font-size: 15px;
}
.buttons {
  justify-content: end;
}
.buttons .hint {
  margin-inline-end: auto;
}
</style>
