<script setup lang="ts">
import RelativeTime from '@/components/RelativeTime.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { useProject } from '@/features/project/context'
import { t } from '@/i18n'
import { isPassed, stageName } from './gates'

/** With `shown`, it is one slim line above that stage's page. */
const { shown = undefined } = defineProps<{ shown?: number }>()
const { stages, currentStage, linkTo } = useProject()
</script>

<template>
  <nav :class="shown === undefined ? 'full' : 'slim'" :aria-label="t('stages.gates')">
    <ol>
      <li
        v-for="stage in stages"
        :key="stage.id"
        :class="{ passed: isPassed(stage), current: stage.number === currentStage, failed: stage.status === 'failed' }"
      >
        <RouterLink :to="linkTo('stage', { number: stage.number })" :class="{ muted: stage.status === 'locked' }">
          <span class="name"
            ><StatusBadge icon-only :status="stage.status" /><span class="label truncate">{{
              stageName(stage.number)
            }}</span></span
          >
          <template v-if="shown === undefined">
            <span class="detail verdict muted"
              ><span aria-hidden="true">{{ t(`common.enums.status.${stage.status}`) }}</span
              ><span v-if="stage.approved_by" class="truncate" :title="stage.approved_by">{{
                t('stages.by', { name: stage.approved_by })
              }}</span></span
            >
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
  min-width: 0;
  border-top: 3px solid var(--border);
}
li.current {
  border-color: var(--accent);
}
li.failed {
  border-color: var(--danger);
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
.verdict {
  display: flex;
  flex-wrap: wrap;
  gap: 0 0.35em;
}
nav {
  container-type: inline-size;
}
@container (width < 960px) {
  .slim ol {
    grid-template-columns: repeat(8, auto);
  }
  .slim a:not([aria-current]) {
    padding-inline: 2px;
  }
  .slim a:not([aria-current]) .name {
    font-weight: 400;
  }
  .slim li:has([aria-current]) {
    min-width: max-content;
  }
  .full ol {
    grid-template-columns: repeat(4, 1fr);
  }
}
@container (width < 480px) {
  /* Only the shown gate keeps its name, so that all eight fit. */
  .slim a:not([aria-current]) .label {
    position: absolute;
    clip-path: inset(50%);
    width: 1px;
    overflow: hidden;
  }
  .full ol {
    grid-template-columns: repeat(2, 1fr);
  }
}
</style>
