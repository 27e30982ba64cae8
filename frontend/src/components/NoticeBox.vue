<script setup lang="ts">
import type { Component } from 'vue'

// Without a title it is a slim bar, with its actions beside the words.
defineProps<{ tone: 'info' | 'warning' | 'danger' | 'accent' | 'success'; icon: Component; title?: string }>()
</script>

<template>
  <section
    class="notice"
    :class="{ titled: title }"
    :aria-label="title"
    :style="{ '--tone': `var(--${tone})`, background: `var(--${tone}-soft)` }"
  >
    <component :is="icon" :size="15" class="icon" />
    <div class="grow row wrap">
      <div class="words" :class="{ stack: title }">
        <strong v-if="title">{{ title }}</strong>
        <slot />
      </div>
      <div v-if="$slots.actions" class="row wrap"><slot name="actions" /></div>
    </div>
  </section>
</template>

<style scoped>
.notice {
  --gap: 8px;
  display: flex;
  gap: 8px;
  padding: 5px 10px;
  border: 1px solid color-mix(in srgb, var(--tone) 25%, transparent);
  border-radius: var(--radius-large);
  overflow-wrap: anywhere;
}
.icon {
  flex: none;
  margin-top: 6px;
  color: var(--tone);
}
.words {
  flex: 1 1 220px;
  min-width: 0;
  padding: 4px 0;
}
.titled {
  padding: 8px 14px 12px;
}
.titled .words {
  flex-basis: 100%;
  padding-bottom: 0;
}
:slotted(.reason) {
  max-height: 140px;
  overflow: auto;
  white-space: pre-wrap;
}
strong {
  font-weight: 600;
}
</style>
