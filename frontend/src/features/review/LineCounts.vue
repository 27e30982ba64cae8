<script setup lang="ts">
defineProps<{ additions: number; deletions: number }>()
</script>

<template>
  <span class="counts mono"
    ><span v-if="additions" class="added">+{{ additions }}</span
    ><span v-if="deletions" class="removed">−{{ deletions }}</span></span
  >
</template>

<style scoped>
.counts {
  display: inline-flex;
  flex: none;
  gap: 6px;
}
.added {
  color: var(--success);
}
.removed {
  color: var(--danger);
}
</style>
