import type { Schemas } from '@/api/types'
import { n, t } from '@/i18n'

export const count = (value: number) => n(value, { notation: 'compact', maximumFractionDigits: 1 })

/** Null is a price that nobody has given, which is not the same as free. */
export function dollars(value: number | null): string {
  if (value === null) return t('usage.unknown')
  const maximumFractionDigits = value < 0.1 ? 4 : 2
  return n(value, { style: 'currency', currency: 'USD', currencyDisplay: 'narrowSymbol', maximumFractionDigits })
}

/** A cost that leaves out unpriced calls is only a lower bound. */
export function costOf({ cost, unpriced_calls }: Pick<Schemas['UsageView'], 'cost' | 'unpriced_calls'>): string {
  return cost !== null && unpriced_calls ? `≥ ${dollars(cost)}` : dollars(cost)
}

/** In money where a price is known, and otherwise in tokens. */
export function discardedOf(discarded: Schemas['Discarded']): string {
  if (!discarded.tokens) return '–'
  return discarded.cost === null ? t('usage.inTokens', { count: count(discarded.tokens) }) : costOf(discarded)
}

/** Several costs as one, which is unknown only if all are. */
export function sumOfCosts(amounts: { cost: number | null }[]): number | null {
  const costs = amounts.flatMap(({ cost }) => cost ?? [])
  return costs.length ? costs.reduce((sum, each) => sum + each) : null
}

export function duration(seconds: number): string {
  const [unit, size] = seconds < 90 ? ['second', 1] : seconds < 5400 ? ['minute', 60] : ['hour', 3600]
  return n(seconds / size, { style: 'unit', unit, maximumFractionDigits: unit === 'hour' ? 1 : 0 })
}
