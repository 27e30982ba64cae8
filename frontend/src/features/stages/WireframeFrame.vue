<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { t } from '@/i18n'
import CodeBlock from '@/markdown/CodeBlock.vue'

const props = defineProps<{ code: string }>()
const showsSource = ref(false)
// Without a base of its own, a `#link` would load the console into the frame.
const page = computed(() => `<!doctype html><base href="about:srcdoc">${props.code}`)
</script>

<template>
  <div class="wireframe panel">
    <div class="row">
      <span class="muted grow">{{ t('stages.wireframeHint') }}</span>
      <NButton size="tiny" quaternary @click="showsSource = !showsSource">{{
        showsSource ? t('stages.wireframe') : t('stages.source')
      }}</NButton>
    </div>
    <CodeBlock v-if="showsSource" :code language="html" />
    <iframe v-else sandbox="" :srcdoc="page" :title="t('stages.wireframe')" />
  </div>
</template>

<style scoped>
.wireframe {
  overflow: hidden;
}
.row {
  padding: 6px 8px 6px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--subtle);
  font-size: 12px;
}
iframe {
  display: block;
  width: 100%;
  height: 480px;
  border: 0;
  background: white;
  color-scheme: light;
}
</style>
