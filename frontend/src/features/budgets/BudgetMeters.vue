<script setup lang="ts">
import { count, dollars } from '@/features/usage/amounts'
import { t } from '@/i18n'
import BudgetMeter from './BudgetMeter.vue'
import { isDefault, type Budget } from './budgets'

defineProps<{ budget: Budget }>()
</script>

<template>
  <div class="meters">
    <BudgetMeter
      :label="isDefault(budget) ? t('usage.cost') : t('budgets.knownCost')"
      :spent="isDefault(budget) ? undefined : budget.spent_cost"
      :limit="budget.max_cost"
      :format="dollars"
    />
    <BudgetMeter
      :label="t('usage.tokens')"
      :spent="isDefault(budget) ? undefined : budget.spent_tokens"
      :limit="budget.max_tokens"
      :format="count"
    />
  </div>
</template>

<style scoped>
.meters {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(190px, 100%), 1fr));
  gap: 8px 24px;
}
</style>
