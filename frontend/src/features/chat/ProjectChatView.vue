<script setup lang="ts">
import { useProject } from '@/features/project/context'
import ChatView from './ChatView.vue'

defineProps<{ chatId?: string }>()
const { project, iteration } = useProject()
</script>

<template>
  <ChatView :chat-id :project-id="project.id" :iteration-id="iteration.id" />
</template>
