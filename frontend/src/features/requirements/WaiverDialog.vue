<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import ActionDialog from '@/components/ActionDialog.vue'
import NoticeBox from '@/components/NoticeBox.vue'
import { t } from '@/i18n'
import { gapOf, type Requirement } from './requirements'

const props = defineProps<{ unproven: Requirement[]; approve: (waive: string[]) => Promise<void> }>()
const waive = () => props.approve(props.unproven.map(({ key }) => key))
</script>

<template>
  <ActionDialog
    :title="t('requirements.waiver.title', unproven.length)"
    :description="t('requirements.waiver.text')"
    :submit="t('requirements.waiver.confirm')"
    :perform="waive"
    danger
  >
    <div class="stack unproven" role="group" tabindex="0" :aria-label="t('requirements.enums.status.unproven')">
      <NoticeBox v-for="requirement in unproven" :key="requirement.key" tone="warning" :icon="TriangleAlert">
        <p>
          <span class="mono">{{ requirement.key }}</span> {{ requirement.title }}
        </p>
        <p class="muted">{{ gapOf(requirement) }}</p>
      </NoticeBox>
    </div>
  </ActionDialog>
</template>

<style scoped>
.unproven {
  --gap: 6px;
  max-height: 45vh;
  overflow: auto;
}
</style>
