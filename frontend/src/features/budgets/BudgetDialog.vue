<script setup lang="ts">
import { NButton } from 'naive-ui'
import { reactive } from 'vue'
import { api } from '@/api/client'
import ActionDialog from '@/components/ActionDialog.vue'
import NumberField from '@/components/NumberField.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import { useAction } from '@/composables/useAction'
import { dollars } from '@/features/usage/amounts'
import { n, t } from '@/i18n'
import { holderOf, isDefault, nameOf, type Budget } from './budgets'

const { budget } = defineProps<{ budget: Budget; reason?: string }>()
const emit = defineEmits<{ close: [] }>()
const limits = reactive({ max_cost: budget.max_cost, max_tokens: budget.max_tokens })
const spent = (amount: string) => (isDefault(budget) ? undefined : t('budgets.spent', { amount }))

function double() {
  limits.max_cost &&= limits.max_cost * 2
  limits.max_tokens &&= limits.max_tokens * 2
}

const save = () => api.PUT('/api/budgets', { body: { ...holderOf(budget), ...limits } })
const reset = useAction(
  () => api.DELETE('/api/budgets', { params: { query: holderOf(budget) } }).then(() => emit('close')),
  { inline: true },
)
</script>

<template>
  <ActionDialog
    :title="nameOf(budget)"
    :description="reason"
    :submit="t('common.enums.action.save')"
    :perform="save"
    @close="emit('close')"
  >
    <NumberField
      v-model="limits.max_cost"
      :label="t('budgets.maxCost')"
      :placeholder="t('budgets.noLimit')"
      :hint="spent(dollars(budget.spent_cost))"
    />
    <NumberField
      v-model="limits.max_tokens"
      :label="t('budgets.maxTokens')"
      :placeholder="t('budgets.noLimit')"
      :hint="spent(n(budget.spent_tokens))"
      whole
    />
    <div class="row wrap">
      <NButton size="small" :disabled="!limits.max_cost && !limits.max_tokens" @click="double">{{
        t('budgets.double')
      }}</NButton>
      <NButton v-if="!budget.inherited" size="small" :loading="reset.pending" @click="reset.run()">{{
        t('budgets.reset')
      }}</NButton>
    </div>
    <p class="muted">{{ t('budgets.limitsHint') }}</p>
    <ProblemAlert :problem="reset.problem" />
  </ActionDialog>
</template>
