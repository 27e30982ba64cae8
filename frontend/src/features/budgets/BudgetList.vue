<script setup lang="ts">
import { Pencil } from '@lucide/vue'
import { ref } from 'vue'
import IconButton from '@/components/IconButton.vue'
import LiveContent from '@/components/LiveContent.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'
import BudgetDialog from './BudgetDialog.vue'
import BudgetMeters from './BudgetMeters.vue'
import { nameOf, useBudgets, type Budget, type Holder } from './budgets'

const props = defineProps<{ holder: Holder; scopes: Budget['scope'][]; framed?: boolean }>()
const budgets = useBudgets(() => props.holder)
const edited = ref<Budget>()
const shown = (all: Budget[]) => props.scopes.flatMap((scope) => all.filter((budget) => budget.scope === scope))
</script>

<template>
  <LiveContent v-slot="{ data }" :live="budgets">
    <div :class="{ panel: framed }">
      <div v-for="budget in shown(data)" :key="nameOf(budget)" class="budget" role="group" :aria-label="nameOf(budget)">
        <div class="row name">
          <span class="truncate">{{ nameOf(budget) }}</span>
          <ToneBadge v-if="budget.inherited">{{ t('budgets.default') }}</ToneBadge>
          <span class="grow" />
          <IconButton
            v-if="budget.can_change"
            :icon="Pencil"
            :label="t('budgets.change', { name: nameOf(budget) })"
            @click="edited = budget"
          />
        </div>
        <BudgetMeters :budget />
      </div>
    </div>
  </LiveContent>
  <BudgetDialog v-if="edited" :budget="edited" @close="edited = undefined" />
</template>

<style scoped>
.name {
  min-height: 32px;
  font-weight: 500;
}
.panel > .budget {
  padding: 4px 12px 12px;
}
.budget + .budget {
  border-top: 1px solid var(--border);
}
</style>
