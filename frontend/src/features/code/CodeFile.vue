<script setup lang="ts">
import { FileQuestion } from '@lucide/vue'
import { computed, ref } from 'vue'
import CopyButton from '@/components/CopyButton.vue'
import EmptyState from '@/components/EmptyState.vue'
import LiveContent from '@/components/LiveContent.vue'
import ViewSwitch from '@/components/ViewSwitch.vue'
import { n, t } from '@/i18n'
import { languageOf, useHighlightedLines } from '@/markdown/highlight'
import MarkdownView from '@/markdown/MarkdownView.vue'
import { readFile, useRepository } from './repository'

const FORMS = ['rendered', 'source'] as const

const props = defineProps<{ gitRef: string; path: string }>()
const file = useRepository(() => ({ ref: props.gitRef, path: props.path }), readFile)
const form = ref<(typeof FORMS)[number]>('rendered')
const isMarkdown = computed(() => ['md', 'markdown'].includes(languageOf(props.path)))
const code = computed(() => file.data?.text?.replace(/\n$/, '') ?? '')
const numbers = computed(() =>
  code.value
    .split('\n')
    .map((_, index) => index + 1)
    .join('\n'),
)
const highlighted = useHighlightedLines(
  () => code.value,
  () => languageOf(props.path),
)
</script>

<template>
  <section class="panel file" :aria-label="path">
    <div class="row bar">
      <h2 class="grow truncate mono">{{ path }}</h2>
      <span v-if="file.data" class="muted">{{ t('code.bytes', { size: n(file.data.size) }) }}</span>
      <ViewSwitch
        v-if="isMarkdown"
        v-model="form"
        :label="t('code.form')"
        :options="FORMS.map((value) => ({ value, label: t(`code.enums.form.${value}`) }))"
      />
      <CopyButton v-if="file.data?.text" :text="file.data.text" />
    </div>
    <div :key="path" class="text" tabindex="0">
      <LiveContent v-slot="{ data }" :live="file">
        <EmptyState
          v-if="data.text === null"
          :icon="FileQuestion"
          :title="t('code.notShown')"
          :description="t('code.notShownHint')"
        />
        <MarkdownView v-else-if="isMarkdown && form === 'rendered'" class="page" :source="data.text" />
        <div v-else class="source">
          <pre class="numbers muted" aria-hidden="true">{{ numbers }}</pre>
          <!-- eslint-disable-next-line vue/no-v-html -- The highlighter escapes the code. -->
          <pre v-if="highlighted" v-html="highlighted.join('\n')" />
          <pre v-else>{{ code }}</pre>
        </div>
      </LiveContent>
    </div>
  </section>
</template>

<style scoped>
.file {
  display: flex;
  flex-direction: column;
  min-height: 0;
  overflow: hidden;
}
.bar {
  flex: none;
  height: 42px;
  padding: 0 8px 0 14px;
  border-bottom: 1px solid var(--border);
  background: var(--subtle);
}
.text {
  overflow: auto;
  outline-offset: -2px;
}
.source {
  display: flex;
}
pre {
  margin: 0;
  padding: 10px 14px;
  line-height: 20px;
  tab-size: 4;
}
.numbers {
  text-align: end;
  user-select: none;
}
</style>
