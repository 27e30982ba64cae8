<script setup lang="ts">
import { NButton } from 'naive-ui'
import { useLink, type RouteLocationRaw } from 'vue-router'

const props = defineProps<{ to: RouteLocationRaw }>()
const { href, navigate } = useLink(props)
</script>

<template>
  <NButton tag="a" :href :keyboard="false" @click="navigate"><slot /></NButton>
</template>
