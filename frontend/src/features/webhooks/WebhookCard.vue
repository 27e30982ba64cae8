<script setup lang="ts">
import { KeyRound, ShieldAlert } from '@lucide/vue'
import { computed, ref } from 'vue'
import { api } from '@/api/client'
import type { Schemas } from '@/api/types'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import CopyButton from '@/components/CopyButton.vue'
import NoticeBox from '@/components/NoticeBox.vue'
import RelativeTime from '@/components/RelativeTime.vue'
import { forgeName } from '@/features/forges/forges'
import { t } from '@/i18n'
import CodeBlock from '@/markdown/CodeBlock.vue'
import { curlExample } from './curlExample'
import ReceiptLog from './ReceiptLog.vue'

const { webhook } = defineProps<{ webhook: Schemas['WebhookView']; secret?: string; readonly: boolean }>()
const name = computed(() => forgeName(webhook.forge))
const logOpen = ref(false)
const remove = () => api.DELETE('/api/webhooks/{webhook_id}', { params: { path: { webhook_id: webhook.id } } })
</script>

<template>
  <div class="panel padded stack card" role="group" :aria-label="name">
    <div class="row">
      <h3>{{ name }}</h3>
      <RelativeTime class="muted grow" :time="webhook.created_at" />
      <ConfirmedButton
        v-if="!readonly"
        :label="t('common.enums.action.delete')"
        :title="t('webhooks.deleteTitle')"
        :description="t('webhooks.deleteHint')"
        :perform="remove"
      />
    </div>
    <div class="row">
      <code class="grow">{{ webhook.url }}</code><CopyButton :text="webhook.url" :label="t('webhooks.copyUrl')" />
    </div>
    <NoticeBox v-if="secret" tone="success" :icon="KeyRound" :title="t('webhooks.shownOnce')">
      <div class="row">
        <code class="grow">{{ secret }}</code><CopyButton :text="secret" :label="t('webhooks.copySecret')" />
      </div>
    </NoticeBox>
    <NoticeBox v-if="webhook.refused_at" tone="warning" :icon="ShieldAlert">
      <p>{{ t('webhooks.refused') }} <RelativeTime :time="webhook.refused_at" /></p>
      <p>{{ t('webhooks.refusedHint') }}</p>
    </NoticeBox>
    <details :open="!!secret">
      <summary>{{ t('webhooks.setUp') }}</summary>
      <div class="stack opened">
        <p>{{ t(`webhooks.enums.where.${webhook.forge}`) }}</p>
        <CodeBlock v-if="webhook.forge === 'generic'" :code="curlExample(webhook.url)" />
        <p>{{ t(`webhooks.enums.what.${webhook.forge}`) }}</p>
      </div>
    </details>
    <details @toggle="logOpen = $event.newState === 'open'">
      <summary>{{ t('webhooks.log') }}</summary>
      <div v-if="logOpen" class="stack opened"><ReceiptLog :webhook-id="webhook.id" /></div>
    </details>
  </div>
</template>

<style scoped>
.card {
  --gap: 8px;
  overflow-wrap: anywhere;
}
.opened {
  margin-top: 8px;
}
</style>
