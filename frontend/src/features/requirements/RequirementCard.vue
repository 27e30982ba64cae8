<script setup lang="ts">
import { CircleCheck, CircleDashed } from '@lucide/vue'
import { computed } from 'vue'
import StatusBadge from '@/components/StatusBadge.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { t } from '@/i18n'
import MarkdownView from '@/markdown/MarkdownView.vue'
import { gapOf, type Requirement } from './requirements'
import WorkLine from './WorkLine.vue'

const FEW_TESTS = 4

const props = defineProps<{ requirement: Requirement }>()

const proven = computed(() => props.requirement.status === 'proven')
// A heading is already the card's title. Any other first line may hold criteria too.
const criteria = computed(() => props.requirement.text.replace(/^\s*#.*/, ''))
const passed = computed(() => props.requirement.tests.filter(({ status }) => status === 'passed').length)
</script>

<template>
  <section class="panel card" :aria-label="requirement.key">
    <div class="top row wrap">
      <span class="mono muted">{{ requirement.key }}</span>
      <h2 class="grow">{{ requirement.title }}</h2>
      <ToneBadge v-if="requirement.waived_by" tone="warning">{{
        t('requirements.waivedBy', { name: requirement.waived_by })
      }}</ToneBadge>
      <ToneBadge v-if="requirement.outdated" tone="warning">{{ t('requirements.outdated') }}</ToneBadge>
      <ToneBadge :tone="proven ? 'success' : 'neutral'">
        <component :is="proven ? CircleCheck : CircleDashed" :size="12" />{{
          t(`requirements.enums.status.${requirement.status}`)
        }}
      </ToneBadge>
    </div>
    <div class="body">
      <div class="criteria padded stack">
        <h3 class="muted">
          {{
            requirement.approved_by
              ? t('requirements.wordingBy', { name: requirement.approved_by })
              : t('requirements.unapproved')
          }}
        </h3>
        <MarkdownView compact :source="criteria" />
      </div>
      <div class="evidence padded stack">
        <h3 class="muted">{{ t('requirements.work') }}</h3>
        <WorkLine
          v-for="task in requirement.work"
          :key="task.task_id"
          :task-id="task.task_id"
          :task
          :approver="task.approved_by"
        />
        <p v-if="!requirement.work.length" class="muted">{{ t('requirements.noTasks') }}</p>
      </div>
      <div class="evidence padded stack">
        <h3 class="muted">{{ t('requirements.executed') }}</h3>
        <p v-if="!proven" :class="requirement.tests.length ? 'gap' : 'muted'">{{ gapOf(requirement) }}</p>
        <details v-if="requirement.tests.length" :open="!proven || requirement.tests.length <= FEW_TESTS">
          <summary>{{ t('requirements.tests', { passed, total: requirement.tests.length }) }}</summary>
          <div v-for="(test, index) in requirement.tests" :key="index" class="test">
            <div class="row">
              <ToneBadge v-if="test.status === 'skipped'">{{ t('requirements.skipped') }}</ToneBadge>
              <StatusBadge v-else icon-only :status="test.status" />
              <code>{{ test.name }}</code>
            </div>
            <pre v-if="test.message" class="muted" tabindex="0">{{ test.message }}</pre>
          </div>
        </details>
      </div>
    </div>
  </section>
</template>

<style scoped>
.card {
  overflow: hidden;
  overflow-wrap: anywhere;
}
.top {
  gap: 10px;
  padding: 10px 16px;
  border-bottom: 1px solid var(--border);
}
.mono {
  flex: none;
}
.body {
  display: flex;
  flex-wrap: wrap;
}
.criteria {
  --gap: 6px;
  flex: 3 1 300px;
  min-width: 0;
}
.evidence {
  --gap: 6px;
  flex: 2 1 260px;
  min-width: 0;
  background: var(--subtle);
}
h3 {
  font-size: 12px;
  font-weight: 500;
}
.gap {
  color: var(--warning);
}
.test {
  margin-top: 6px;
}
pre {
  max-height: 140px;
  margin: 2px 0 0 22px;
  overflow: auto;
  white-space: pre-wrap;
}
</style>
