<script setup lang="ts">
import { useLink } from 'vue-router'
import { computed } from 'vue'
import RelativeTime from '@/components/RelativeTime.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import StackMark from '@/features/tasks/StackMark.vue'
import { t } from '@/i18n'
import { pageOf, STATUS_OF, titleOf, type InboxItem } from './items'

const props = defineProps<{ item: InboxItem; selected: boolean; previewed: boolean }>()
const emit = defineEmits<{ select: [] }>()
const { href, navigate } = useLink({ to: computed(() => pageOf(props.item)) })

/** Beside a preview, one plain click only selects. Enter and a second click open. */
function click(event: MouseEvent) {
  emit('select')
  if (props.previewed && event.detail === 1 && !event.ctrlKey && !event.metaKey) event.preventDefault()
  else void navigate(event)
}
</script>

<template>
  <a :href :aria-current="selected" :class="{ selected: selected && previewed }" @click="click" @focus="emit('select')">
    <StatusBadge icon-only :status="STATUS_OF[item.kind]" />
    <span class="row">
      <span v-if="item.task_key && (item.held_by ?? 'task') === 'task'" class="mono muted key">{{
        item.task_key
      }}</span>
      <strong class="truncate">{{ titleOf(item) }}</strong>
    </span>
    <RelativeTime class="muted" :time="item.since" />
    <span class="about row">
      <span class="grow muted truncate">{{ t(`inbox.enums.kind.${item.kind}`) }} · {{ item.project }}</span>
      <StackMark v-if="item.stack" v-bind="item.stack" />
    </span>
  </a>
</template>

<style scoped>
a {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  align-items: center;
  gap: 1px 10px;
  padding: 9px 10px;
  border-radius: var(--radius);
  color: inherit;
  outline-offset: -2px;
}
a:hover {
  background: var(--subtle);
}
a.selected {
  background: var(--hover);
}
strong {
  font-weight: 550;
}
.key {
  flex: none;
}
time,
.about {
  font-size: 12px;
}
.about {
  grid-column: 2 / -1;
}
</style>
