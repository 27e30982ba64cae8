<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { api } from '@/api/client'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import IconButton from '@/components/IconButton.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { ofServer, type ToolServer } from './servers'

const props = defineProps<{ server: ToolServer }>()
defineEmits<{ edit: [] }>()
const test = useAction(() => api.POST('/api/tool-servers/{tool_server_id}/test', ofServer(props.server)))
</script>

<template>
  <li class="stack server">
    <div class="row">
      <strong>{{ server.name }}</strong>
      <ToneBadge v-if="server.tested_at" :tone="server.error ? 'danger' : 'success'">{{
        server.error ? t('tools.failed') : t('tools.passed')
      }}</ToneBadge>
      <span class="grow" />
      <NButton size="small" :loading="test.pending" @click="test.run()">{{ t('tools.test') }}</NButton>
      <IconButton :icon="Pencil" :label="t('tools.edit', { name: server.name })" @click="$emit('edit')" />
      <ConfirmedButton
        :icon="Trash2"
        :label="t('common.enums.action.delete')"
        :title="t('tools.delete', { name: server.name })"
        :description="t('tools.deleteHint')"
        :perform="() => api.DELETE('/api/tool-servers/{tool_server_id}', ofServer(server))"
      />
    </div>
    <small class="muted">{{ server.command || server.url }}</small>
    <p v-if="server.error" role="alert">{{ server.error }}</p>
    <details v-if="server.tools.length">
      <summary>{{ t('tools.count', server.tools.length) }}</summary>
      <p v-for="{ name, description } in server.tools" :key="name">
        <code>{{ name }}</code> {{ description }}
      </p>
    </details>
  </li>
</template>

<style scoped>
.server {
  --gap: 6px;
  padding: 10px 12px;
  overflow-wrap: anywhere;
}
.server + .server {
  border-top: 1px solid var(--border);
}
[role='alert'] {
  color: var(--danger);
}
details p {
  margin-top: 6px;
}
</style>
