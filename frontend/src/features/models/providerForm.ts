import type { Schemas } from '@/api/types'

export const PLUGIN_PREFIX = 'plugin:'

export interface ProviderForm {
  kind: Schemas['Preset']['kind']
  name: string
  base_url: string
  api_key: string
  shared: boolean
  max_concurrency: number | null
}

export function providerForm(
  from: Pick<ProviderForm, 'kind' | 'name' | 'base_url'> & Partial<ProviderForm>,
): ProviderForm {
  const { kind, name, base_url, shared = false, max_concurrency = null } = from
  return { kind, name, base_url, api_key: '', shared, max_concurrency }
}

export const blankProvider = (presets: Schemas['Preset'][]) =>
  providerForm(presets[0] ?? { kind: 'compatible', name: '', base_url: '' })
