<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { computed, ref } from 'vue'
import { api, download } from '@/api/client'
import CheckBox from '@/components/CheckBox.vue'
import PageHeader from '@/components/PageHeader.vue'
import PageSection from '@/components/PageSection.vue'
import ProblemAlert from '@/components/ProblemAlert.vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import CodeBlock from '@/markdown/CodeBlock.vue'

const message = useMessage()
const file = `gatecrew-backup-${new Date().toISOString().slice(0, 10)}.zip`
const restoring = `export GATECREW_HOME=/srv/gatecrew\ngatecrew restore ${file}\ngatecrew serve`

const withKey = ref(false)
const blank = () => ({ password: '', passphrase: '', repeated: '', submitted: false })
const form = ref(blank())
const differs = computed(() => withKey.value && form.value.submitted && form.value.repeated !== form.value.passphrase)

const save = useAction(
  async () => {
    form.value.submitted = true
    if (differs.value) return
    const body = { current_password: form.value.password, passphrase: withKey.value ? form.value.passphrase : null }
    await download(api.POST('/api/backup', { body, parseAs: 'blob' }), file)
    form.value = blank()
    message.success(t('archives.backup.saved'))
  },
  { inline: true },
)
</script>

<template>
  <div class="page narrow stack">
    <PageHeader :title="t('shell.backup')" :description="t('archives.backup.hint')" />
    <form class="panel padded stack" @submit.prevent="save.run()">
      <p>{{ t('archives.backup.warning') }}</p>
      <TextField
        v-model="form.password"
        :label="t('archives.backup.password')"
        type="password"
        autocomplete="current-password"
        required
      />
      <CheckBox v-model="withKey" :label="t('archives.backup.withKey')" :hint="t('archives.backup.withKeyHint')" />
      <template v-if="withKey">
        <TextField
          v-model="form.passphrase"
          :label="t('archives.backup.passphrase')"
          :hint="t('archives.backup.passphraseHint')"
          type="password"
          autocomplete="new-password"
          required
        />
        <TextField
          v-model="form.repeated"
          :label="t('archives.backup.repeat')"
          :error="differs ? t('archives.backup.differs') : undefined"
          type="password"
          autocomplete="new-password"
          required
        />
      </template>
      <ProblemAlert :problem="save.problem" />
      <div>
        <NButton type="primary" attr-type="submit" :loading="save.pending">{{ t('archives.backup.download') }}</NButton>
      </div>
    </form>
    <PageSection :title="t('archives.backup.restore')" :description="t('archives.backup.restoreHint')">
      <CodeBlock :code="restoring" />
    </PageSection>
  </div>
</template>
