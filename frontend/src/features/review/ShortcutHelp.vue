<script setup lang="ts">
import { Keyboard } from '@lucide/vue'
import { NPopover } from 'naive-ui'
import { ref } from 'vue'
import IconButton from '@/components/IconButton.vue'
import { useShortcut } from '@/composables/useShortcut'
import { t } from '@/i18n'

const KEYS = {
  line: 'J / K',
  file: 'N / P',
  comment: 'C',
  viewed: 'V',
  layout: 'S',
  tree: 'T',
  approve: 'A',
  changes: 'R',
}
const open = ref(false)
useShortcut('?', () => (open.value = !open.value))
useShortcut(
  'Escape',
  () => (open.value = false),
  () => open.value,
)
</script>

<template>
  <NPopover v-model:show="open" trigger="click" placement="bottom-end" :show-arrow="false">
    <template #trigger><IconButton :icon="Keyboard" :label="t('review.shortcuts')" :aria-expanded="open" /></template>
    <dl>
      <template v-for="(keys, name) in KEYS" :key="name">
        <dt class="mono muted">{{ keys }}</dt>
        <dd>{{ t(`review.enums.shortcut.${name}`) }}</dd>
      </template>
    </dl>
  </NPopover>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto auto;
  align-items: baseline;
  gap: 4px 16px;
  margin: 4px 0;
}
dd {
  margin: 0;
}
</style>
