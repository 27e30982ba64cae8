<script setup lang="ts">
import { usePageTitle } from '@/composables/usePageTitle'

const props = defineProps<{ title: string; description?: string }>()
usePageTitle(() => props.title)
</script>

<template>
  <div class="page-header">
    <div class="heading">
      <div class="row wrap">
        <h1>{{ title }}</h1>
        <slot name="badges" />
      </div>
      <p v-if="description" class="muted">{{ description }}</p>
    </div>
    <div v-if="$slots.default" class="row wrap"><slot /></div>
  </div>
</template>

<style scoped>
.page-header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 16px;
  min-height: 32px;
  margin-bottom: 16px;
}
.stack > .page-header {
  margin-bottom: 0;
}
.heading {
  display: grid;
  flex: 1 1 240px;
  gap: 4px;
  overflow-wrap: anywhere;
}
</style>
