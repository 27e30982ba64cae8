import type { Schemas } from '@/api/types'

export interface Access {
  method: 'none' | 'token' | 'ssh_key'
  username: string
  token: string
  ssh_key: string
}

export const noAccess = (): Access => ({ method: 'none', username: '', token: '', ssh_key: '' })

export function credentialsOf({ method, username, token, ssh_key }: Access): Schemas['Credentials'] | undefined {
  return { none: undefined, token: { username, token }, ssh_key: { ssh_key } }[method]
}
