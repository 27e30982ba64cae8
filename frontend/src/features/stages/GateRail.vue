<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue'
import RelativeTime from '@/components/RelativeTime.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { isPassed, stageName } from './gates'

/** With `shown`, it is one slim line above that stage's page. */
const { shown = undefined } = defineProps<{ shown?: number }>()
const { stages, currentStage, linkTo } = useProject()
const rail = useTemplateRef('rail')

onMounted(() =>
  rail.value?.querySelector('[aria-current=page]')?.scrollIntoView({ block: 'nearest', inline: 'center' }),
)
</script>

<template>
  <nav ref="rail" :class="shown === undefined ? 'full' : 'slim'" :aria-label="t('stages.gates')">
    <ol>
      <li
        v-for="stage in stages"
        :key="stage.id"
        :class="{ passed: isPassed(stage), current: stage.number === currentStage }"
      >
        <RouterLink :to="linkTo('stage', { number: stage.number })" :class="{ muted: stage.status === 'locked' }">
          <span class="name"><StatusBadge icon-only :status="stage.status" />{{ stageName(stage.number) }}</span>
          <template v-if="shown === undefined">
            <span v-if="stage.approved_by" class="detail muted">{{
              t(`stages.enums.passedBy.${stage.status}`, { name: stage.approved_by })
            }}</span>
            <span v-else class="detail muted" aria-hidden="true">{{ t(`common.enums.status.${stage.status}`) }}</span>
            <RelativeTime v-if="stage.status !== 'locked'" class="detail muted" :time="stage.changed_at" />
          </template>
        </RouterLink>
      </li>
    </ol>
  </nav>
</template>

<style scoped>
ol {
  display: grid;
  grid-template-columns: repeat(8, 1fr);
  gap: 12px 4px;
  margin: 0;
  padding: 0;
  list-style: none;
}
li {
  border-top: 3px solid var(--border);
}
li.current {
  border-color: var(--accent);
}
li.passed {
  border-color: var(--success);
}
a {
  display: flex;
  flex-direction: column;
  height: 100%;
  padding: 7px 6px;
  border-radius: 0 0 var(--radius) var(--radius);
  outline-offset: -2px;
}
a:not(.muted) {
  color: var(--text);
}
a:hover,
a[aria-current] {
  background: var(--hover);
}
.name {
  display: flex;
  align-items: center;
  gap: 5px;
  font-size: 12px;
  font-weight: 550;
  white-space: nowrap;
}
.detail {
  font-size: 12px;
  overflow-wrap: anywhere;
}
.name + .detail {
  margin-top: 2px;
}
.slim {
  flex: none;
  overflow-x: auto;
  scrollbar-width: none;
}
.full {
  container-type: inline-size;
}
@container (width < 960px) {
  .full ol {
    grid-template-columns: repeat(4, 1fr);
  }
}
@container (width < 480px) {
  .full ol {
    grid-template-columns: repeat(2, 1fr);
  }
}
</style>
