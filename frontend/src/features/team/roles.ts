import { api, download } from '@/api/client'
import type { Schemas } from '@/api/types'
import { roleName } from '@/features/models/team'
import type { Role } from './chart'

export const ofRole = (role: Role) => ({ params: { path: { role_id: role.id } } })

export const changeRole = (role: Role, body: Schemas['RoleChange']) =>
  api.PATCH('/api/roles/{role_id}', { ...ofRole(role), body })

export const exportTeam = (role: Role) =>
  download(api.GET('/api/roles/{role_id}/export', { ...ofRole(role), parseAs: 'blob' }), `${role.name}.bundle.json`)

export const roleOptions = (roles: readonly Role[]) =>
  roles.map(({ id, name }) => ({ value: id, label: roleName(name) })).sort((a, b) => a.label.localeCompare(b.label))
