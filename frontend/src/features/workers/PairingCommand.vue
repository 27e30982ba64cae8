<script setup lang="ts">
import { computed } from 'vue'
import CopyButton from '@/components/CopyButton.vue'
import { t } from '@/i18n'

const { code } = defineProps<{ code: string }>()
const command = computed(() => `gatecrew worker --dispatcher ${location.origin} --code ${code}`)
</script>

<template>
  <div class="panel padded stack pairing" role="status">
    <p>{{ t('workers.pairHint') }}</p>
    <div class="row">
      <code class="grow">{{ command }}</code><CopyButton :text="command" />
    </div>
  </div>
</template>

<style scoped>
.pairing {
  overflow-wrap: anywhere;
}
</style>
