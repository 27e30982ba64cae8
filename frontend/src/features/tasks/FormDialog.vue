<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import { useId, useTemplateRef } from 'vue'
import type { Problem } from '@/api/types'
import KeyHint from '@/components/KeyHint.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useShortcut } from '@/composables/useShortcut'
import { t } from '@/i18n'

const props = defineProps<{
  title: string
  submitLabel: string
  action: { pending: boolean; problem?: Problem }
  disabled?: boolean
}>()
defineEmits<{ submit: []; close: [] }>()
const id = useId()
const form = useTemplateRef('form')
useShortcut(
  'mod+Enter',
  () => form.value?.requestSubmit(),
  () => !props.disabled,
)
</script>

<template>
  <NModal show @update:show="$emit('close')">
    <div class="dialog panel" role="dialog" aria-modal="true" :aria-labelledby="id">
      <form ref="form" class="stack" @submit.prevent="$emit('submit')">
        <h2 :id>{{ title }}</h2>
        <slot />
        <ProblemAlert :problem="action.problem" />
        <div class="row wrap buttons">
          <NButton @click="$emit('close')">{{ t('common.enums.action.close') }}</NButton>
          <NButton type="primary" attr-type="submit" :loading="action.pending" :disabled>{{ submitLabel }}</NButton>
          <KeyHint keys="mod+Enter" class="hint" />
        </div>
      </form>
    </div>
  </NModal>
</template>

<style scoped>
.dialog {
  width: min(560px, 100vw - 20px);
  padding: 20px;
  background: var(--raised);
  box-shadow: var(--shadow);
  overflow-wrap: anywhere;
}
.buttons {
  justify-content: end;
}
.hint {
  order: -1;
  margin-inline-end: auto;
}
@media (width < 640px) {
  .buttons .hint {
    display: none;
  }
}
</style>
