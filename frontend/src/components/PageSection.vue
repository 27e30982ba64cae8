<script setup lang="ts">
import { useId } from 'vue'

defineProps<{ title: string; description?: string }>()
const id = useId()
</script>

<template>
  <section class="stack" :aria-labelledby="id">
    <div class="row wrap">
      <div class="heading">
        <h2 :id>{{ title }}</h2>
        <p v-if="description" class="muted">{{ description }}</p>
      </div>
      <slot name="actions" />
    </div>
    <slot />
  </section>
</template>

<style scoped>
section {
  gap: 10px;
}
section + section {
  margin-top: 16px;
}
.heading {
  display: grid;
  flex: 1 1 280px;
  gap: 2px;
}
</style>
