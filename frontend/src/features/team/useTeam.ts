import type { XYPosition } from '@vue-flow/core'
import { createInjectionState, useIntervalFn } from '@vueuse/core'
import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { allPages, api, bodyOf } from '@/api/client'
import { useAutoSave } from '@/composables/useAutoSave'
import { keepUnchanged } from '@/live/keepUnchanged'
import { about, useLive } from '@/live/useLive'
import { Chart, type Activity, type Role } from './chart'
import { placesOf, tidyPlaces, type Places } from './layout'
import { changeRole, listRoles } from './roles'

const COST_REFRESH_MS = 5000
const CHART_REFRESH_MS = 20_000

/** Items that have not changed stay the same objects, so that their cards are not drawn again. */
function reusing<Item extends { id: string }>(before: ReadonlyMap<string, Item> | undefined, items: Item[]): Item[] {
  return items.map((item) => keepUnchanged(before?.get(item.id), item))
}

const [provideTeam, injectTeam] = createInjectionState(() => {
  const route = useRoute()
  const router = useRouter()
  let known: Chart | undefined
  const live = useLive({
    async load() {
      const roles = reusing(known?.byId, await listRoles())
      const same = roles.length === known?.roles.length && roles.every((role) => known?.byId.get(role.id) === role)
      return (known = same && known ? known : new Chart(roles))
    },
    when: about('role', 'bundle', 'skill'),
  })
  let knownWork: Map<string, Activity> | undefined
  const activity = useLive({
    async load() {
      const items = await allPages((query) => api.GET('/api/roles/activity', { params: { query } }))
      return (knownWork = new Map(reusing(knownWork, items).map((item) => [item.id, item])))
    },
    when: about(
      'role',
      'bundle',
      'task',
      'stage',
      'iteration',
      'consult',
      'delegate',
      'request',
      'briefing',
      'model',
      'provider',
    ),
  })
  const templates = useLive({ load: () => allPages((query) => api.GET('/api/roles/templates', { params: { query } })) })
  // A model call costs money without causing an event.
  useIntervalFn(() => {
    if ([...(activity.data?.values() ?? [])].some(({ status }) => status === 'working')) activity.refreshSoon()
  }, COST_REFRESH_MS)
  // Nor does arranging, and only admins hear of other changes to the chart.
  useIntervalFn(() => document.hidden || [live, activity].forEach((each) => each.refreshSoon()), CHART_REFRESH_MS)

  /** Only for what is shown once it has loaded. */
  const chart = computed(() => live.data as Chart)
  const selected = computed(() => live.data?.byId.get(String(route.query.role)))
  const select = (role?: { id: string }) => router.replace({ query: { role: role?.id } })

  const { unsaved, save } = useAutoSave(async (moved: Places) => {
    await api.PUT('/api/roles/layout', { body: { positions: [...moved].map(([id, place]) => ({ id, ...place })) } })
    await live.refresh()
  })
  const keptPlace = ({ id, x, y }: Role) => unsaved.value?.get(id) ?? (x === null || y === null ? undefined : { x, y })
  const places = computed(() => placesOf(chart.value, keptPlace))

  /** Automatic places are kept too, or those roles would shift around the ones that moved. */
  function arrange(moved: Places) {
    const automatic = [...places.value].filter(([id]) => chart.value.byId.get(id)?.x === null)
    return save(new Map([...(unsaved.value ?? []), ...automatic, ...moved]))
  }

  /** A collapsed sub-team goes along. */
  function move(role: Role, to: XYPosition) {
    const from = places.value.get(role.id) ?? to
    const moved = new Map([[role.id, to]])
    for (const member of role.collapsed ? chart.value.teamOf(role).slice(1) : []) {
      const place = keptPlace(member)
      if (place) moved.set(member.id, { x: place.x + to.x - from.x, y: place.y + to.y - from.y })
    }
    return arrange(moved)
  }

  /** After `role` has got a new lead. A chart that nobody has arranged tidies itself. */
  async function regroup(role: Role) {
    await live.refresh()
    if (!chart.value.roles.some(keptPlace)) return
    const team = new Set(chart.value.teamOf(role).map(({ id }) => id))
    const regrouped = placesOf(chart.value, (each) => (team.has(each.id) ? undefined : keptPlace(each)))
    await arrange(new Map([...regrouped].filter(([id]) => team.has(id))))
  }

  async function nest(role: Role, lead: Role) {
    await changeRole(role, { parent_id: lead.id })
    await open(lead)
    await regroup(role)
  }

  /** So that whoever joins it can be seen. */
  const open = (lead: Role) => lead.collapsed && changeRole(lead, { collapsed: false })

  async function addTemplate(template: string, lead: Role, place?: XYPosition) {
    if (place) await arrange(new Map())
    const body = { template, parent_id: lead.id, ...place }
    const { roles } = await bodyOf(api.POST('/api/roles/from-template', { body }))
    await open(lead)
    await live.refresh()
    return roles[0]
  }

  const tidy = () => arrange(tidyPlaces(chart.value))

  return { live, chart, activity, templates, selected, select, places, move, tidy, nest, regroup, addTemplate }
})

export { provideTeam }
export const useTeam = () => injectTeam() as ReturnType<typeof provideTeam>
