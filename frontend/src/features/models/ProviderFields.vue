<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import CheckBox from '@/components/CheckBox.vue'
import ChoiceCards from '@/components/ChoiceCards.vue'
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import { PLUGIN_PREFIX, providerForm, type ProviderForm } from './providerForm'

const props = defineProps<{ presets: Schemas['Preset'][]; saved?: Schemas['ProviderView'] }>()
const form = defineModel<ProviderForm>({ required: true })
const session = useSession()
const preset = computed(() => props.presets.find(({ kind }) => kind === form.value.kind))
const kinds = computed(() =>
  props.presets.map(({ kind, name }) => ({
    value: kind,
    label: kind === 'compatible' ? t('models.compatible') : name,
  })),
)

// Starting afresh keeps one provider's key from being sent to another.
function choose(chosen: ProviderForm['kind']) {
  const next = props.presets.find(({ kind }) => kind === chosen)
  if (next) form.value = providerForm({ ...next, shared: form.value.shared })
}
</script>

<template>
  <ChoiceCards
    v-if="!saved"
    :model-value="form.kind"
    :label="t('models.provider')"
    :options="kinds"
    @update:model-value="choose"
  />
  <slot />
  <TextField
    v-model="form.base_url"
    :label="t('models.baseUrl')"
    inputmode="url"
    spellcheck="false"
    :required="!form.kind.startsWith(PLUGIN_PREFIX)"
  />
  <TextField
    v-model="form.api_key"
    :label="t('models.key')"
    :hint="saved?.has_key ? t('models.keyKept') : t('models.keyHint')"
    type="password"
    autocomplete="new-password"
    :required="!saved && preset?.needs_key && form.kind !== 'compatible'"
  />
  <CheckBox v-if="session.isAdmin" v-model="form.shared" :label="t('models.share')" :hint="t('models.shareHint')" />
</template>
