<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import { api } from '@/api/client'
import ActionDialog from '@/components/ActionDialog.vue'
import NumberField from '@/components/NumberField.vue'
import TextField from '@/components/TextField.vue'
import ViewSwitch from '@/components/ViewSwitch.vue'
import { t } from '@/i18n'
import { ofServer, type ToolServer } from './servers'

const { server } = defineProps<{ server?: ToolServer }>()
const kind = ref<'url' | 'command'>(server?.command ? 'command' : 'url')
const kinds = computed(() =>
  (['url', 'command'] as const).map((value) => ({ value, label: t(`tools.enums.kind.${value}`) })),
)
const form = reactive({ name: '', url: server?.url ?? '', command: server?.command ?? '' })
const seconds = ref(server?.timeout_seconds ?? null)
/** Unset while the saved ones are kept. */
const secrets = ref<{ name: string; value: string }[] | undefined>(server?.secret_names.length ? undefined : [])
const enterAgain = () => (secrets.value = server?.secret_names.map((name) => ({ name, value: '' })))

function save() {
  const named = secrets.value?.filter(({ name }) => name.trim())
  const body = {
    [kind.value]: form[kind.value],
    timeout_seconds: seconds.value,
    secrets: named && Object.fromEntries(named.map(({ name, value }) => [name, value])),
  }
  return server
    ? api.PATCH('/api/tool-servers/{tool_server_id}', { ...ofServer(server), body })
    : api.POST('/api/tool-servers', { body: { ...body, name: form.name } })
}
</script>

<template>
  <ActionDialog
    :title="server ? t('tools.edit', { name: server.name }) : t('tools.add')"
    :submit="t('tools.save')"
    :perform="save"
  >
    <TextField
      v-if="!server"
      v-model="form.name"
      :label="t('models.name')"
      :hint="t('tools.nameHint')"
      required
      maxlength="30"
    />
    <div><ViewSwitch v-model="kind" :label="t('tools.transport')" :options="kinds" /></div>
    <TextField
      v-model="form[kind]"
      :label="t(`tools.enums.address.${kind}`)"
      :hint="t(`tools.enums.hint.${kind}`)"
      required
    />
    <template v-if="secrets">
      <div v-for="(secret, index) in secrets" :key="index" class="pair">
        <TextField v-model="secret.name" :label="t(`tools.enums.secret.${kind}`)" autocomplete="off" />
        <TextField
          v-model="secret.value"
          :label="t('tools.value')"
          type="password"
          :required="!!secret.name"
          autocomplete="new-password"
        />
      </div>
      <div>
        <NButton size="small" @click="secrets.push({ name: '', value: '' })">{{ t('tools.addSecret') }}</NButton>
      </div>
    </template>
    <div v-else class="row">
      <span class="grow muted">{{ t('tools.kept', { names: server?.secret_names.join(', ') }) }}</span>
      <NButton size="small" @click="enterAgain">{{ t('tools.replace') }}</NButton>
    </div>
    <NumberField v-model="seconds" :label="t('tools.timeout')" placeholder="60" whole />
  </ActionDialog>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}
</style>
