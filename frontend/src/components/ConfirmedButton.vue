<script setup lang="ts">
import { NButton } from 'naive-ui'
import type { Component } from 'vue'
import { ref } from 'vue'
import ActionDialog from './ActionDialog.vue'
import IconButton from './IconButton.vue'

defineProps<{ label: string; title: string; description: string; perform: () => Promise<unknown>; icon?: Component }>()
const asking = ref(false)
</script>

<template>
  <IconButton v-if="icon" :icon :label="title" @click="asking = true" />
  <NButton v-else size="small" @click="asking = true">{{ label }}</NButton>
  <ActionDialog v-if="asking" :title :description :submit="label" :perform danger @close="asking = false" />
</template>
