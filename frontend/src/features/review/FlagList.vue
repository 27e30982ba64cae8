<script setup lang="ts">
import { Flag } from '@lucide/vue'
import type { Schemas } from '@/api/types'
import { t } from '@/i18n'
import NoticeBox from '@/components/NoticeBox.vue'
import { useReview } from './useReview'

const MAX_NAMED = 4

defineProps<{ flags: Schemas['Flag'][]; linked?: boolean }>()
const { wanted } = useReview()
</script>

<template>
  <NoticeBox v-if="flags.length" tone="warning" :icon="Flag" role="group" :aria-label="t('review.flags')">
    <p v-for="{ kind, paths } in flags" :key="kind">
      <strong>{{ t(`review.enums.flag.${kind}`) }}</strong>
      <template v-for="path in paths.slice(0, MAX_NAMED)" :key="path">
        <!-- A quarantine's flag names tests, not files. -->
        <button
          v-if="linked && kind !== 'quarantine_used'"
          type="button"
          class="text-link mono"
          @click="wanted = { path }"
        >
          {{ path }}
        </button>
        <code v-else>{{ path }}</code>
      </template>
      <span v-if="paths.length > MAX_NAMED" :title="paths.join('\n')">{{
        t('review.more', paths.length - MAX_NAMED)
      }}</span>
    </p>
  </NoticeBox>
</template>

<style scoped>
p {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  column-gap: 10px;
}
strong {
  font-weight: 600;
}
</style>
