<script setup lang="ts">
import { Ellipsis } from '@lucide/vue'
import { NDropdown } from 'naive-ui'
import { computed, ref } from 'vue'
import IconButton from '@/components/IconButton.vue'
import { t } from '@/i18n'

const props = defineProps<{ taskKey: string; choices: { label: string; run: () => unknown }[] }>()
const open = ref(false)
const options = computed(() => props.choices.map(({ label }, key) => ({ label, key })))
</script>

<template>
  <NDropdown
    v-if="choices.length"
    v-model:show="open"
    trigger="click"
    placement="bottom-end"
    :options
    :menu-props="() => ({ role: 'menu' })"
    :node-props="() => ({ role: 'menuitem' })"
    @select="(key: number) => choices[key]?.run()"
  >
    <IconButton
      :icon="Ellipsis"
      :label="t('tasks.menu', { key: taskKey })"
      aria-haspopup="menu"
      :aria-expanded="open"
    />
  </NDropdown>
</template>
