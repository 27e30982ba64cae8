<script setup lang="ts">
import { KeyRound } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import CopyButton from '@/components/CopyButton.vue'
import LiveContent from '@/components/LiveContent.vue'
import NoticeBox from '@/components/NoticeBox.vue'
import PageSection from '@/components/PageSection.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import ChannelDialog from './ChannelDialog.vue'
import ChannelRow from './ChannelRow.vue'

const { project, isOwner, inProject } = useProject()
const channels = useLive({
  key: () => project.value.id,
  load: (project_id) => allPages((page) => api.GET('/api/channels', { params: { query: { project_id, ...page } } })),
  when: (event) => inProject(event) && about('channel')(event),
})
const adding = ref(false)
const created = ref<Schemas['CreatedChannel']>()
</script>

<template>
  <PageSection :title="t('notifications.title')" :description="t('notifications.hint')">
    <template #actions>
      <NButton v-if="isOwner" @click="adding = true">{{ t('notifications.add') }}</NButton>
    </template>
    <LiveContent v-slot="{ data }" :live="channels">
      <div v-if="data.length" class="panel" role="list">
        <ChannelRow v-for="channel in data" :key="channel.id" :channel>
          <NoticeBox v-if="created?.secret && created.id === channel.id" tone="success" :icon="KeyRound" role="status">
            <p>{{ t('notifications.shownOnce', { name: created.name }) }}</p>
            <code class="secret">{{ created.secret }}</code>
            <template #actions><CopyButton :text="created.secret" /></template>
          </NoticeBox>
        </ChannelRow>
      </div>
      <p v-else class="panel padded muted">{{ t('notifications.none') }}</p>
    </LiveContent>
    <ChannelDialog v-if="adding" @created="created = $event" @close="adding = false" />
  </PageSection>
</template>

<style scoped>
.secret {
  overflow-wrap: anywhere;
}
</style>
