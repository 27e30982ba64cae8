<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import LinkList from '@/components/LinkList.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import PageSection from '@/components/PageSection.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import NewIterationDialog from './NewIterationDialog.vue'

const { project, iteration, iterations, canReview, linkTo } = useProject()
const creating = ref(false)
</script>

<template>
  <PageSection :title="t('overview.iterations')">
    <template #actions>
      <NButton v-if="canReview && !project.demo && !project.archived" size="small" @click="creating = true"
        ><template #icon><Plus :size="14" /></template>{{ t('overview.newIteration') }}</NButton
      >
    </template>
    <LinkList>
      <RouterLink
        v-for="each in iterations"
        :key="each.id"
        class="row"
        :aria-current="each.id === iteration.id"
        :to="linkTo('project', {}, { iteration: each.id })"
      >
        <span class="muted">#{{ each.number }}</span>
        <span class="grow truncate">{{ each.brief.slice(0, 200) }}</span>
        <RelativeTime class="muted" :time="each.created_at" />
        <StatusBadge :status="each.status" />
      </RouterLink>
    </LinkList>
    <NewIterationDialog v-if="creating" @close="creating = false" />
  </PageSection>
</template>
