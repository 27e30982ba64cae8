<script setup lang="ts">
import { useId } from 'vue'

defineProps<{ label: string; hint?: string; error?: string }>()
const id = useId()
</script>

<template>
  <div class="field">
    <label :for="id">{{ label }}</label>
    <slot :control="{ id, 'aria-describedby': error || hint ? `${id}-note` : undefined, 'aria-invalid': !!error }" />
    <p v-if="error" :id="`${id}-note`" class="error" role="alert">{{ error }}</p>
    <p v-else-if="hint" :id="`${id}-note`" class="muted">{{ hint }}</p>
  </div>
</template>

<style scoped>
.field {
  display: flex;
  flex-direction: column;
  gap: 5px;
  min-width: 0;
}
label {
  font-weight: 500;
}
p {
  font-size: 12px;
}
.error {
  color: var(--danger);
}
</style>
