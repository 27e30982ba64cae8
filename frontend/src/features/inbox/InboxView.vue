<script setup lang="ts">
import { useMediaQuery } from '@vueuse/core'
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { useRouter } from 'vue-router'
import KeyHint from '@/components/KeyHint.vue'
import LiveContent from '@/components/LiveContent.vue'
import { usePageTitle } from '@/composables/usePageTitle'
import { useShortcut } from '@/composables/useShortcut'
import { t } from '@/i18n'
import { useInbox } from '@/stores/inbox'
import EmptyInbox from './EmptyInbox.vue'
import InboxPreview from './InboxPreview.vue'
import InboxRow from './InboxRow.vue'
import { idOf, pageOf } from './items'

const router = useRouter()
const inbox = useInbox()
const split = useMediaQuery('(width >= 760px)')
const list = useTemplateRef('list')
const items = computed(() => inbox.items.data ?? [])
const position = ref(0)
const selected = computed(() => items.value[position.value])

// The selection stays with its item; when that leaves, the next one takes its place.
watch(items, (now, before) => {
  const was = before[position.value]
  const moved = was ? now.findIndex((item) => idOf(item) === idOf(was)) : -1
  position.value = moved < 0 ? within(position.value) : moved
})

function within(index: number) {
  return Math.max(0, Math.min(index, items.value.length - 1))
}

async function move(step: number) {
  position.value = within(position.value + step)
  await nextTick()
  list.value?.querySelector<HTMLElement>('[aria-current=true]')?.focus()
}

usePageTitle(() => t('inbox.title'))
useShortcut('j', () => move(1))
useShortcut('k', () => move(-1))
useShortcut('Enter', () => selected.value && router.push(pageOf(selected.value)))
</script>

<template>
  <div class="inbox" :class="{ split: split && selected }">
    <div class="queue">
      <div class="top row">
        <h1>{{ t('inbox.title') }}</h1>
        <span v-if="items.length" class="muted">{{ t('inbox.waiting', items.length) }}</span>
      </div>
      <LiveContent :live="inbox.items">
        <ul
          v-if="items.length"
          ref="list"
          :aria-label="t('inbox.list')"
          @keydown.down.prevent="move(1)"
          @keydown.up.prevent="move(-1)"
        >
          <li v-for="(item, index) in items" :key="idOf(item)">
            <InboxRow :item :selected="index === position" :previewed="split" @select="position = index" />
          </li>
        </ul>
        <EmptyInbox v-else />
      </LiveContent>
      <div v-if="split && selected" class="hints row muted">
        <KeyHint keys="j+k" /><span>{{ t('inbox.move') }}</span> <KeyHint keys="Enter" /><span>{{
          t('inbox.open')
        }}</span>
      </div>
    </div>
    <InboxPreview v-if="split && selected" :key="`${idOf(selected)}.${selected.kind}`" :item="selected" />
  </div>
</template>

<style scoped>
.inbox {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  height: 100%;
}
.split {
  grid-template-columns: clamp(300px, 34%, 420px) minmax(0, 1fr);
}
.queue {
  display: flex;
  flex-direction: column;
}
.split .queue {
  border-right: 1px solid var(--border);
}
.top {
  flex: none;
  height: 45px;
  padding: 0 16px;
  border-bottom: 1px solid var(--border);
}
h1 {
  font-size: 14px;
}
ul {
  flex: 1;
  margin: 0;
  padding: 6px;
  overflow: auto;
  list-style: none;
}
.hints {
  gap: 6px;
  padding: 8px 16px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}
.hints > span:nth-child(2) {
  margin-right: 10px;
}
</style>
