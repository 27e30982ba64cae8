<script setup lang="ts">
import { Check, Copy } from '@lucide/vue'
import { useClipboard } from '@vueuse/core'
import { t } from '@/i18n'
import IconButton from './IconButton.vue'

defineProps<{ text: string; label?: string }>()
// Browsers withhold the clipboard API from a server that is reached over plain HTTP.
const { copy, copied } = useClipboard({ legacy: true })
</script>

<template>
  <IconButton
    :icon="copied ? Check : Copy"
    :label="copied ? t('common.copied') : (label ?? t('common.copy'))"
    @click="copy(text)"
  />
</template>
