<script setup lang="ts">
defineProps<{ label: string }>()
</script>

<template>
  <div class="panel scroller" role="group" :aria-label="label" tabindex="0">
    <table class="table">
      <slot />
    </table>
  </div>
</template>

<style scoped>
.scroller {
  position: relative;
  overflow-x: auto;
}
.table :deep(.controls) {
  width: 0;
  padding-block: 4px;
  white-space: nowrap;
}
.table :deep(.controls > .row) {
  justify-content: end;
}
</style>
