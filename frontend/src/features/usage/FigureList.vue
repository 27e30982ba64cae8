<script setup lang="ts">
defineProps<{ figures: Record<string, string> }>()
</script>

<template>
  <dl>
    <div v-for="(value, name) in figures" :key="name">
      <dt class="muted">{{ name }}</dt>
      <dd>{{ value }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 12px;
  margin: 0;
}
dt {
  font-size: 12px;
}
dd {
  margin: 0;
  font-size: 16px;
  font-variant-numeric: tabular-nums;
  font-weight: 550;
}
</style>
