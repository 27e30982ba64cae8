<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <section class="section" :aria-label="title">
    <div class="heading row">
      <h2 class="grow">{{ title }}</h2>
      <slot name="actions" />
    </div>
    <slot />
  </section>
</template>

<style scoped>
.section {
  display: flex;
  flex-direction: column;
  gap: 8px;
}
.heading {
  min-height: 28px;
}
</style>
