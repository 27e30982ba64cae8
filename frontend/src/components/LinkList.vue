<template>
  <div class="panel list"><slot /></div>
</template>

<style scoped>
.list {
  overflow: hidden;
}
.list :deep(a) {
  gap: 12px;
  padding: 9px 12px 9px 16px;
  color: inherit;
  outline-offset: -2px;
}
.list :deep(a + a) {
  border-top: 1px solid var(--border);
}
.list :deep(a:hover),
.list :deep(a[aria-current='true']:not(:only-child)) {
  background: var(--subtle);
}
</style>
