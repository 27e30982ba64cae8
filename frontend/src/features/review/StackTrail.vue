<script setup lang="ts">
import { useRoute } from 'vue-router'
import StatusBadge from '@/components/StatusBadge.vue'
import { useProject } from '@/features/project/context'
import StackMark from '@/features/tasks/StackMark.vue'
import type { StackPlace } from '@/features/tasks/useStacks'
import { t } from '@/i18n'

const MAX_TITLED = 4

defineProps<{ place: StackPlace }>()
const { linkTo } = useProject()
const route = useRoute()
</script>

<template>
  <nav class="row wrap" :aria-label="t('review.stack.label')">
    <StackMark :position="place.position" :size="place.stack.length" />
    <ol class="row wrap">
      <li v-for="each in place.stack" :key="each.id">
        <RouterLink
          class="row"
          :to="linkTo('task', { taskId: each.id }, { from: route.query.from })"
          :title="each.title"
        >
          <StatusBadge :status="each.status" icon-only />
          <span class="truncate">{{ each.key }} {{ place.stack.length > MAX_TITLED ? '' : each.title }}</span>
          <span v-if="each.rebasing" class="muted">{{ t('tasks.rebasing') }}</span>
        </RouterLink>
      </li>
    </ol>
    <span class="muted">{{
      place.under.length ? t('review.stack.landsAfter', { keys: place.under.join(', ') }) : t('review.stack.bottom')
    }}</span>
  </nav>
</template>

<style scoped>
ol {
  max-height: 84px;
  gap: 4px;
  margin: 0;
  padding: 0;
  overflow: auto;
  list-style: none;
}
a {
  max-width: 260px;
  gap: 4px;
  padding: 1px 8px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  outline-offset: -2px;
  white-space: nowrap;
}
a[aria-current] {
  border-color: var(--accent);
  background: var(--accent-soft);
  color: var(--text);
  font-weight: 550;
}
</style>
