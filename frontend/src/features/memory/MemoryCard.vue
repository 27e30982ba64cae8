<script setup lang="ts">
import RelativeTime from '@/components/RelativeTime.vue'

defineProps<{ by: (string | false | null)[]; time: string; text: string }>()
</script>

<template>
  <article class="card panel stack">
    <div class="row wrap">
      <slot name="badges" />
      <span class="grow muted">{{ by.filter(Boolean).join(' · ') }}</span>
      <RelativeTime class="muted" :time />
    </div>
    <p v-if="text">{{ text }}</p>
    <slot />
  </article>
</template>

<style scoped>
.card {
  gap: 8px;
  padding: 12px 16px;
  overflow-wrap: anywhere;
}
p {
  white-space: pre-wrap;
}
</style>
