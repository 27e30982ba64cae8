import { t } from '@/i18n'

export const LISTED_HOSTS = 3
export const MACHINE = 4

export const tierName = (tier: number) => t(`models.enums.tier.${tier}`)

export const tierOptions = (highest: number) =>
  Array.from({ length: highest }, (_, index) => ({ value: index + 1, label: tierName(index + 1) }))
