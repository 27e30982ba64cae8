<script setup lang="ts">
import ChoiceCards from '@/components/ChoiceCards.vue'
import TextField from '@/components/TextField.vue'
import { t } from '@/i18n'
import type { Access } from './sourceForm'

const repository = defineModel<string>('repository', { required: true })
const access = defineModel<Access>('access', { required: true })
const METHODS = ['none', 'token', 'ssh_key'] as const
</script>

<template>
  <TextField
    v-model="repository"
    :label="t('projects.repository')"
    :hint="t('projects.repositoryHint')"
    spellcheck="false"
    required
  />
  <slot />
  <ChoiceCards
    v-model="access.method"
    :label="t('projects.credentials')"
    :options="METHODS.map((value) => ({ value, label: t(`projects.enums.access.${value}`) }))"
  />
  <template v-if="access.method === 'token'">
    <TextField
      v-model="access.token"
      :label="t('projects.token')"
      :hint="t('projects.secretHint')"
      type="password"
      autocomplete="new-password"
      required
    />
    <TextField
      v-model="access.username"
      :label="t('projects.username')"
      :placeholder="t('projects.usernameHint')"
      autocomplete="off"
    />
  </template>
  <TextField
    v-if="access.method === 'ssh_key'"
    v-model="access.ssh_key"
    :label="t('projects.sshKey')"
    :hint="t('projects.secretHint')"
    type="textarea"
    autocomplete="off"
    spellcheck="false"
    required
  />
</template>
