<script setup lang="ts">
defineProps<{ title: string; description?: string }>()
</script>

<template>
  <section class="stack" :aria-label="title">
    <div>
      <h3>{{ title }}</h3>
      <p v-if="description" class="muted">{{ description }}</p>
    </div>
    <slot />
  </section>
</template>

<style scoped>
section {
  --gap: 12px;
  padding: 16px;
  border-top: 1px solid var(--border);
}
p {
  margin-top: 2px;
  font-size: 12px;
}
</style>
