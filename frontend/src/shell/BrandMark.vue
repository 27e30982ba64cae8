<template>
  <span class="brand row"><img src="./logo.svg" alt="" width="22" height="22" />Gatecrew</span>
</template>

<style scoped>
.brand {
  font-size: 14px;
  font-weight: 600;
  letter-spacing: -0.01em;
}
</style>
