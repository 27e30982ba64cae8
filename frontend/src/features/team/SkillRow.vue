<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { computed, shallowRef } from 'vue'
import { api, bodyOf } from '@/api/client'
import type { Schemas } from '@/api/types'
import ConfirmedButton from '@/components/ConfirmedButton.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { useSession } from '@/stores/session'
import { requirementsOf } from './skills'

const props = defineProps<{ skill: Schemas['SkillView'] }>()
const session = useSession()
const ofSkill = () => ({ params: { path: { skill_id: props.skill.id } } })
const contents = shallowRef<Schemas['SkillContents']>()
const read = useAction(async () => (contents.value = await bodyOf(api.GET('/api/skills/{skill_id}', ofSkill()))))
const holders = computed(() =>
  t('team.skill.holders', { names: props.skill.roles.join(', ') }, props.skill.roles.length),
)
</script>

<template>
  <li class="row">
    <details class="grow" @toggle="$event.newState === 'open' && read.run()">
      <summary>
        <strong>{{ skill.name }}</strong> {{ skill.description }}
        <small class="muted">{{ holders }} {{ requirementsOf(skill) }}</small>
      </summary>
      <template v-if="contents">
        <pre>{{ contents.instructions }}</pre>
        <small class="muted">{{ contents.files.join(', ') }}</small>
      </template>
    </details>
    <ConfirmedButton
      v-if="session.isAdmin"
      :icon="Trash2"
      :label="t('common.enums.action.delete')"
      :title="t('team.skill.delete', { name: skill.name })"
      :description="holders"
      :perform="() => api.DELETE('/api/skills/{skill_id}', ofSkill())"
    />
  </li>
</template>

<style scoped>
li {
  align-items: start;
  padding: 10px 12px;
  overflow-wrap: anywhere;
}
li + li {
  border-top: 1px solid var(--border);
}
summary {
  cursor: pointer;
}
small {
  display: block;
}
pre {
  margin: 8px 0;
  font-size: 12px;
  white-space: pre-wrap;
}
</style>
