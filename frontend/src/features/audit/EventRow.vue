<script setup lang="ts">
import { computed } from 'vue'
import { I18nT } from 'vue-i18n'
import type { LoggedEvent, Project } from '@/api/types'
import { language } from '@/i18n'
import { detailOf, partsOf, sentenceKey } from './sentence'

const props = defineProps<{ event: LoggedEvent; project?: Project }>()
const keypath = computed(() => sentenceKey(props.event))
const detail = computed(() => detailOf(props.event))
const tone = computed(() => {
  if (/fail|error|lost|broke|conflict/.test(props.event.type)) return 'danger'
  if (/rejected|changes_requested|delayed/.test(props.event.type)) return 'warning'
  return /approved|merged|passed|delivered|published/.test(props.event.type) ? 'success' : 'border-strong'
})
</script>

<template>
  <li>
    <i :style="{ background: `var(--${tone})` }" />
    <div class="grow">
      <I18nT v-if="keypath" :keypath tag="p" scope="global">
        <template v-for="({ text, to }, name) in partsOf(event)" :key="name" #[name]>
          <RouterLink v-if="to" :to>{{ text }}</RouterLink><strong v-else>{{ text }}</strong>
        </template>
      </I18nT>
      <p v-else class="row">
        <strong v-if="event.actor">{{ event.actor }}</strong><code>{{ event.type }}</code>
      </p>
      <p v-if="detail" class="muted">{{ detail }}</p>
    </div>
    <RouterLink
      v-if="project"
      class="muted truncate project"
      :to="{ name: 'project', params: { projectId: project.id } }"
      >{{ project.name }}</RouterLink
    >
    <time class="muted" :datetime="event.created_at">{{
      new Date(event.created_at).toLocaleTimeString(language, { hourCycle: 'h23' })
    }}</time>
  </li>
</template>

<style scoped>
li {
  display: flex;
  align-items: start;
  gap: 12px;
  padding: 7px 14px;
  overflow-wrap: anywhere;
}
li + li {
  border-top: 1px solid var(--border);
}
i {
  flex: none;
  width: 7px;
  height: 7px;
  margin-top: 6px;
  border-radius: 50%;
}
strong {
  font-weight: 500;
}
p a {
  color: inherit;
  font-weight: 500;
  text-decoration-color: var(--border-strong);
}
p a:hover {
  color: var(--accent);
}
.project {
  max-width: 25%;
}
time {
  flex: none;
  font-variant-numeric: tabular-nums;
}
</style>
