<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import CommitChip from '@/components/CommitChip.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'

const TRAILER = /^([\w-]+): (.+)$/

const props = defineProps<{ commit: Schemas['CommitView'] }>()
const { linkTo } = useProject()
const message = computed(() => {
  const paragraphs = props.commit.message.trim().split('\n').slice(1).join('\n').trim().split('\n\n')
  const last = (paragraphs.at(-1) ?? '').split('\n').map((line) => TRAILER.exec(line))
  const trailers = last.every((line) => line !== null) ? last : []
  return { body: (trailers.length ? paragraphs.slice(0, -1) : paragraphs).join('\n\n'), trailers }
})
</script>

<template>
  <li class="stack">
    <div class="row wrap">
      <h2 class="grow">{{ commit.subject }}</h2>
      <CommitChip :commit="commit.commit" />
      <RouterLink :to="linkTo('code', {}, { ref: commit.commit })">{{ t('code.browse') }}</RouterLink>
    </div>
    <p class="muted">{{ commit.author }} · <RelativeTime :time="commit.committed_at" /></p>
    <p v-if="message.body" class="body">{{ message.body }}</p>
    <dl v-if="message.trailers.length" class="row wrap">
      <div v-for="([, name, value], index) in message.trailers" :key="index">
        <dt class="muted">{{ name }}</dt>
        <dd>{{ value }}</dd>
      </div>
    </dl>
  </li>
</template>

<style scoped>
li {
  --gap: 4px;
  padding: 12px 16px;
  overflow-wrap: anywhere;
}
li + li {
  border-top: 1px solid var(--border);
}
h2 {
  min-width: 200px;
  font-size: 13px;
}
.body {
  max-width: 90ch;
  white-space: pre-wrap;
}
dl {
  gap: 4px;
  margin: 4px 0 0;
  font-size: 12px;
}
dl div {
  padding: 1px 8px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
dt,
dd {
  display: inline;
}
dd {
  margin-inline-start: 6px;
}
</style>
