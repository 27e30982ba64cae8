<script setup lang="ts">
defineProps<{ remark: { quote: string; text?: string } }>()
</script>

<template>
  <div class="remark">
    <div class="grow">
      <blockquote v-if="remark.quote" class="muted">{{ remark.quote }}</blockquote>
      <p v-if="remark.text">{{ remark.text }}</p>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.remark {
  display: flex;
  align-items: start;
  gap: 2px;
  overflow-wrap: anywhere;
}
blockquote {
  display: -webkit-box;
  margin: 0 0 4px;
  padding-left: 8px;
  overflow: hidden;
  border-left: 2px solid var(--warning);
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
p {
  white-space: pre-wrap;
}
</style>
