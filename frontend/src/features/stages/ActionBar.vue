<template>
  <div class="action-bar stack">
    <slot name="problem" />
    <div class="row wrap">
      <div class="status row muted" role="status"><slot name="status" /></div>
      <div class="buttons row wrap"><slot /></div>
    </div>
  </div>
</template>

<style scoped>
.action-bar {
  --gap: 8px;
  position: sticky;
  bottom: 0;
  z-index: 6;
  margin: auto calc(-1 * var(--gutter)) 0;
  padding: 10px var(--gutter);
  border-top: 1px solid var(--border);
  background: var(--surface);
}
.status {
  flex: 1 1 160px;
}
@media (width < 640px) {
  .buttons,
  .buttons > :deep(*) {
    flex: 1 1 auto;
  }
  .buttons {
    width: 100%;
  }
  .buttons :deep(.n-button) {
    height: 40px;
  }
}
</style>
