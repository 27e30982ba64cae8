<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { NButton } from 'naive-ui'
import CheckBox from '@/components/CheckBox.vue'
import IconButton from '@/components/IconButton.vue'
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'
import CommandFields from './CommandFields.vue'
import { blankCheck, type EnvironmentForm } from './environmentForm'

/** `keepOne`: once a project has checks, it cannot go back to having none. */
defineProps<{ readonly?: boolean; keepOne?: boolean }>()
const form = defineModel<EnvironmentForm>({ required: true })
const SERVICES = ['postgresql', 'redis', 'browser'] as const
</script>

<template>
  <fieldset class="panel" :disabled="readonly">
    <div
      v-for="(check, index) in form.checks"
      :key="index"
      class="row removable"
      role="group"
      :aria-label="t('settings.checkNumber', { number: index + 1 })"
    >
      <CommandFields :model-value="check" required>
        <template #before><TextField v-model="check.name" :label="t('settings.checkName')" required /></template>
      </CommandFields>
      <IconButton
        v-if="!readonly && (!keepOne || form.checks.length > 1)"
        :icon="X"
        :label="t('settings.removeCheck')"
        @click="form.checks.splice(index, 1)"
      />
    </div>
    <div v-if="!readonly || !form.checks.length" class="row wrap">
      <p v-if="!form.checks.length" class="muted grow">{{ t('settings.noChecks') }}</p>
      <NButton v-if="!readonly" size="small" @click="form.checks.push(blankCheck(form.checks.length ? '' : 'tests'))"
        ><template #icon><Plus :size="14" /></template>{{ t('settings.addCheck') }}</NButton
      >
    </div>
    <div class="row wrap services" role="group" :aria-label="t('settings.services')">
      <h3 class="grow">{{ t('settings.services') }}</h3>
      <CheckBox
        v-for="service in SERVICES"
        :key="service"
        v-model="form.services"
        :value="service"
        :label="t(`settings.enums.service.${service}`)"
      />
    </div>
    <div class="stack">
      <div class="row">
        <div class="grow">
          <h3>{{ t('settings.variables') }}</h3>
          <p class="muted">{{ t('settings.variablesHint') }}</p>
        </div>
        <NButton v-if="!readonly" size="small" @click="form.variables.push({ name: '', value: '' })">{{
          t('settings.addVariable')
        }}</NButton>
      </div>
      <div v-for="(variable, index) in form.variables" :key="index" class="row removable">
        <div class="grow">
          <TextField v-model="variable.name" :label="t('settings.variable')" required />
        </div>
        <div class="grow"><TextField v-model="variable.value" :label="t('settings.value')" /></div>
        <IconButton
          v-if="!readonly"
          :icon="X"
          :label="t('settings.removeVariable')"
          @click="form.variables.splice(index, 1)"
        />
      </div>
    </div>
    <div class="stack" role="group" :aria-label="t('settings.run')">
      <div>
        <h3>{{ t('settings.run') }}</h3>
        <p class="muted">{{ t('settings.runHint') }}</p>
      </div>
      <CommandFields v-model="form.run">
        <template #before><TextField v-model="form.run.path" :label="t('settings.path')" required /></template>
      </CommandFields>
    </div>
  </fieldset>
</template>

<style scoped>
fieldset {
  --gap: 10px;
  min-width: 0;
  margin: 0;
  padding: 0;
}
fieldset > * {
  padding: 12px 16px;
}
fieldset > * + * {
  border-top: 1px solid var(--border);
}
.services {
  column-gap: 20px;
}
.removable {
  align-items: start;
}
.removable > button {
  margin-top: 27px;
}
</style>
