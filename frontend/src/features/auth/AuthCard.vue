<script setup lang="ts">
import PageHeader from '@/components/PageHeader.vue'
import BrandMark from '@/shell/BrandMark.vue'
import DisplayChoices from '@/shell/DisplayChoices.vue'

defineProps<{ title: string; description?: string }>()
defineEmits<{ submit: [] }>()
</script>

<template>
  <main class="auth stack">
    <BrandMark />
    <form class="panel stack" @submit.prevent="$emit('submit')"><PageHeader :title :description /><slot /></form>
    <DisplayChoices />
  </main>
</template>

<style scoped>
.auth {
  align-items: center;
  justify-content: center;
  min-height: 100%;
  padding: 16px 16px 10vh;
}
form {
  width: 100%;
  max-width: 380px;
  padding: 28px;
}
</style>
