<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import type { Problem } from '@/api/types'
import KeyHint from '@/components/KeyHint.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useShortcut } from '@/composables/useShortcut'
import { t } from '@/i18n'

const props = defineProps<{
  title: string
  confirm: string
  action?: { pending: boolean; problem?: Problem }
  incomplete?: boolean
  danger?: boolean
}>()
const emit = defineEmits<{ submit: [] }>()
const show = defineModel<boolean>('show', { required: true })

useShortcut(
  'mod+Enter',
  () => emit('submit'),
  () => show.value && !props.incomplete,
)
</script>

<template>
  <NModal v-model:show="show">
    <div class="dialog panel" role="dialog" aria-modal="true" :aria-label="title">
      <form class="stack" @submit.prevent="emit('submit')">
        <h2>{{ title }}</h2>
        <slot />
        <ProblemAlert :problem="action?.problem" />
        <div class="buttons row wrap">
          <NButton @click="show = false">{{ t('common.enums.action.cancel') }}</NButton>
          <NButton
            :type="danger ? 'error' : 'primary'"
            attr-type="submit"
            :disabled="incomplete"
            :loading="action?.pending"
          >
            {{ confirm }}<KeyHint keys="mod+Enter" />
          </NButton>
        </div>
      </form>
    </div>
  </NModal>
</template>

<style scoped>
.dialog {
  width: min(560px, 100vw - 24px);
  padding: 20px;
  background: var(--raised);
  box-shadow: var(--shadow);
}
h2 {
  font-size: 15px;
}
.buttons {
  justify-content: end;
}
</style>
