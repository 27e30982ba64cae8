<script setup lang="ts">
import { CircleX, Clock } from '@lucide/vue'
import NoticeBox from '@/components/NoticeBox.vue'
import OutsideLink from '@/components/OutsideLink.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import StatusBadge from '@/components/StatusBadge.vue'
import { t } from '@/i18n'
import type { PullRequest } from './forges'

defineProps<{ pull: PullRequest }>()
</script>

<template>
  <div class="row wrap">
    <template v-if="pull.number">
      <StatusBadge :status="pull.state" />
      <OutsideLink :url="pull.url">{{ t('forges.pull.numbered', { number: pull.number }) }}</OutsideLink>
    </template>
    <code class="muted truncate">{{ pull.branch }}</code>
    <span v-if="pull.wanted && !pull.error" role="status">{{ t('forges.pull.sending') }}</span>
  </div>
  <NoticeBox v-if="pull.error && pull.retry_at" tone="warning" :icon="Clock" :title="t('forges.pull.delayed')">
    <p>{{ pull.error }}</p>
    <p>{{ t('forges.nextTry') }} <RelativeTime :time="pull.retry_at" /></p>
  </NoticeBox>
  <NoticeBox
    v-else-if="pull.error"
    tone="danger"
    :icon="CircleX"
    :title="pull.state === 'merged' ? t('inbox.enums.kind.sync_failed') : t('forges.pull.failed')"
  >
    <p>{{ pull.error }}</p>
  </NoticeBox>
</template>
