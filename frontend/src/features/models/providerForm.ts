import type { Schemas } from '@/api/types'

export interface ProviderForm {
  kind: Schemas['Preset']['kind']
  name: string
  base_url: string
  api_key: string
  shared: boolean
}

export function providerForm(
  from: Pick<ProviderForm, 'kind' | 'name' | 'base_url'> & { shared?: boolean },
): ProviderForm {
  return { kind: from.kind, name: from.name, base_url: from.base_url, api_key: '', shared: from.shared ?? false }
}

export const blankProvider = (presets: Schemas['Preset'][]) =>
  providerForm(presets[0] ?? { kind: 'compatible', name: '', base_url: '' })
