<script setup lang="ts">
import { NButton } from 'naive-ui'
import { useRouter } from 'vue-router'
import { api, bodyOf } from '@/api/client'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'

const router = useRouter()
const open = useAction(async () => {
  const { id } = await bodyOf(api.POST('/api/projects/demo'))
  await router.push({ name: 'project', params: { projectId: id } })
})
</script>

<template>
  <NButton :loading="open.pending" @click="open.run()">{{ t('projects.demo') }}</NButton>
</template>
