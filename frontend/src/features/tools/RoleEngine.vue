<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, watch } from 'vue'
import TextField from '@/components/TextField.vue'
import { useAction } from '@/composables/useAction'
import type { Role } from '@/features/team/chart'
import DrawerSection from '@/features/team/DrawerSection.vue'
import { changeRole } from '@/features/team/roles'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'

const props = defineProps<{ role: Role }>()
const session = useSession()
// Not a draft in the browser's storage, since a command line can hold a key.
const command = ref('')
watch(
  () => props.role.engine,
  (saved) => (command.value = saved ?? ''),
  { immediate: true },
)
const save = useAction(() => changeRole(props.role, { engine: command.value }))
</script>

<template>
  <DrawerSection :title="t('tools.engine')" :description="t('tools.engineHint')">
    <template v-if="session.isAdmin">
      <TextField
        v-model="command"
        :label="t('tools.commandLine')"
        :hint="t('tools.commandLineHint')"
        type="textarea"
        :rows="2"
        maxlength="4000"
        spellcheck="false"
      />
      <div v-if="command.trim() !== role.engine">
        <NButton type="primary" :loading="save.pending" @click="save.run()">{{ t('tools.saveEngine') }}</NButton>
      </div>
    </template>
    <p v-else>{{ role.engine === '' ? t('tools.builtInAgent') : t('tools.outsideAgent') }}</p>
  </DrawerSection>
</template>
