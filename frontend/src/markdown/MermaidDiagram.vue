<script setup lang="ts">
import { computedAsync } from '@vueuse/core'
import { t } from '@/i18n'
import { isDark, palette } from '@/theme/theme'
import CodeBlock from './CodeBlock.vue'

const props = defineProps<{ source: string }>()

const drawing = computedAsync<{ svg?: string } | undefined>(() => {
  const input = [props.source, palette.value, isDark.value] as const
  return import('./drawDiagram')
    .then(async ({ drawDiagram }) => ({ svg: await drawDiagram(...input) }))
    .catch(() => ({}))
})
</script>

<template>
  <div>
    <!-- eslint-disable-next-line vue/no-v-html -- Sanitised by drawDiagram. -->
    <div v-if="drawing?.svg" class="diagram panel" role="img" :aria-label="t('common.diagram')" v-html="drawing.svg" />
    <template v-else>
      <p v-if="drawing" class="muted">{{ t('common.brokenDiagram') }}</p>
      <CodeBlock :code="source" />
    </template>
  </div>
</template>

<style scoped>
.diagram {
  padding: 16px;
  contain: paint;
  text-align: center;
}
</style>
