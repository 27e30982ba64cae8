<script setup lang="ts">
// The address comes from outside, so only a web page's becomes a link.
defineProps<{ url?: string | null }>()
</script>

<template>
  <a v-if="url && /^https?:\/\//i.test(url)" :href="url" :title="url" target="_blank" rel="noopener noreferrer"
    ><slot
  /></a>
  <span v-else><slot /></span>
</template>
