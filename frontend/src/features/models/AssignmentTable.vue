<script setup lang="ts">
import { allPages, api } from '@/api/client'
import type { Schemas } from '@/api/types'
import LiveContent from '@/components/LiveContent.vue'
import SelectBox from '@/components/SelectBox.vue'
import TablePanel from '@/components/TablePanel.vue'
import ToneBadge from '@/components/ToneBadge.vue'
import { useAction } from '@/composables/useAction'
import { t } from '@/i18n'
import { about, useLive } from '@/live/useLive'
import { labelOf, listEffectiveModels, listModels, roleName } from './team'

type Scope = Schemas['AssignmentView']['scope']
const props = defineProps<{ scopes: Scope[]; editable: Scope[]; projectId?: string }>()

const team = useLive({
  key: () => ({ project_id: props.projectId }),
  async load({ project_id }) {
    const [models, effective, assignments] = await Promise.all([
      listModels(),
      listEffectiveModels(project_id),
      allPages((page) => api.GET('/api/assignments', { params: { query: { project_id, ...page } } })),
    ])
    return { models, effective, assignments }
  },
  when: about('model', 'provider', 'project'),
})

const assigned = (scope: Scope, role: string | null) =>
  team.data?.assignments.find((each) => each.scope === scope && each.role === role)

function options(scope: Scope, role: string | null) {
  const usable = (team.data?.models ?? []).filter(({ provider }) => scope !== 'organisation' || provider.shared)
  const labels = new Map(usable.map((model) => [model.id, labelOf(model)]))
  const current = assigned(scope, role)
  if (current && !labels.has(current.model_id)) labels.set(current.model_id, current.model)
  return [{ value: '', label: t('models.unset') }, ...[...labels].map(([value, label]) => ({ value, label }))]
}

const assign = useAction(async (scope: Scope, role: string | null, model_id: string) => {
  const assignment_id = assigned(scope, role)?.id
  if (model_id) await api.PUT('/api/assignments', { body: { model_id, scope, role, project_id: props.projectId } })
  else if (assignment_id) await api.DELETE('/api/assignments/{assignment_id}', { params: { path: { assignment_id } } })
  await team.refresh()
})

const rowName = (role: string | null) => (role ? roleName(role) : t('models.allRoles'))
</script>

<template>
  <LiveContent v-slot="{ data }" :live="team">
    <TablePanel :label="t('models.assignments')" :aria-busy="assign.pending">
      <thead>
        <tr>
          <th>{{ t('models.role') }}</th>
          <th v-for="scope in scopes" :key="scope">{{ t(`models.enums.source.${scope}`) }}</th>
          <th>{{ t('models.effective') }}</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="{ role, model, source } in [{ role: null, model: null, source: null }, ...data.effective]"
          :key="role ?? ''"
        >
          <th scope="row">{{ rowName(role) }}</th>
          <td v-for="scope in scopes" :key="scope" class="choice">
            <SelectBox
              v-if="editable.includes(scope)"
              quiet
              :class="{ chosen: assigned(scope, role) }"
              :model-value="assigned(scope, role)?.model_id ?? ''"
              :options="options(scope, role)"
              :aria-label="`${rowName(role)}: ${t(`models.enums.source.${scope}`)}`"
              @update:model-value="assign.run(scope, role, $event)"
            />
            <span v-else class="muted fixed">{{ assigned(scope, role)?.model ?? t('models.unset') }}</span>
          </td>
          <td>
            <div v-if="model" class="row">
              <code>{{ model }}</code><ToneBadge>{{ t(`models.enums.source.${source}`) }}</ToneBadge>
            </div>
            <ToneBadge v-else-if="role" tone="warning">{{ t('models.noModel') }}</ToneBadge>
          </td>
        </tr>
      </tbody>
    </TablePanel>
  </LiveContent>
</template>

<style scoped>
tbody th {
  font-weight: 500;
  white-space: nowrap;
}
td.choice {
  padding: 4px;
}
.choice select {
  max-width: 220px;
  text-overflow: ellipsis;
}
.choice .chosen {
  color: var(--text);
}
.fixed {
  padding-inline: 8px;
}
</style>
