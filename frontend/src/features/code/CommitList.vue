<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api, bodyOf } from '@/api/client'
import LiveContent from '@/components/LiveContent.vue'
import { t } from '@/i18n'
import CommitItem from './CommitItem.vue'
import { useRepository } from './repository'

const props = defineProps<{ gitRef: string; cursor?: string }>()
const more = ref(false)
const commits = useRepository(
  () => ({ ref: props.gitRef, cursor: props.cursor, limit: 50 }),
  (project_id, query) =>
    bodyOf(api.GET('/api/projects/{project_id}/commits', { params: { path: { project_id }, query } })),
)
</script>

<template>
  <LiveContent v-slot="{ data }" :live="commits">
    <ol class="panel">
      <CommitItem v-for="commit in data.items" :key="commit.commit" :commit />
    </ol>
    <template v-if="data.next_cursor">
      <CommitList v-if="more" :git-ref :cursor="data.next_cursor" />
      <NButton v-else @click="more = true">{{ t('common.enums.action.more') }}</NButton>
    </template>
  </LiveContent>
</template>

<style scoped>
ol {
  margin: 0 0 12px;
  padding: 0;
  list-style: none;
}
</style>
