<script setup lang="ts">
import { Flag, UnfoldVertical } from '@lucide/vue'
import { computed } from 'vue'
import IconButton from '@/components/IconButton.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'
import type { ShownFile } from './diffRows'
import LineCounts from './LineCounts.vue'
import { useReview } from './useReview'

const props = defineProps<{ file: ShownFile; viewed: boolean }>()
defineEmits<{ toggleViewed: []; expand: [] }>()
const { revision } = useReview()
const flagged = computed(() => revision.value?.flags.some(({ paths }) => paths.includes(props.file.path)))
const mode = computed(() => /^old mode (\d+)\nnew mode (\d+)$/m.exec(props.file.patch)?.slice(1).join(' → '))
</script>

<template>
  <div class="row header">
    <h2 class="truncate mono" :title="file.path">
      <span v-if="file.old_path" class="muted">{{ file.old_path }} → </span>{{ file.path }}
    </h2>
    <ToneBadge v-if="file.status !== 'modified'">{{ t(`review.enums.file.${file.status}`) }}</ToneBadge>
    <ToneBadge v-if="mode">{{ t('review.diff.mode', { mode }) }}</ToneBadge>
    <ToneBadge v-if="flagged" tone="warning"><Flag :size="12" />{{ t('review.diff.flagged') }}</ToneBadge>
    <span class="grow" />
    <LineCounts :additions="file.additions" :deletions="file.deletions" />
    <IconButton
      v-if="!file.whole && !viewed"
      :icon="UnfoldVertical"
      :label="t('review.diff.wholeFile')"
      @click="$emit('expand')"
    />
    <label class="row muted"
      ><input type="checkbox" :checked="viewed" @change="$emit('toggleViewed')" />{{ t('review.diff.viewed') }}</label
    >
  </div>
</template>

<style scoped>
.header {
  height: 38px;
  padding: 0 12px;
  border-bottom: 1px solid var(--border);
  background: var(--subtle);
}
label {
  flex: none;
  gap: 4px;
  cursor: pointer;
}
</style>
