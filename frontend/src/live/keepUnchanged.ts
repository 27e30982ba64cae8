const isRecord = (value: unknown): value is Record<string, unknown> =>
  value != null && Object.getPrototypeOf(value) === Object.prototype

/** Equal to `now`, but made of `before`'s arrays and records where those are equal, so that they are not drawn again. */
export function keepUnchanged<Value>(before: unknown, now: Value): Value {
  if (Array.isArray(before) && Array.isArray(now)) {
    const items = now.map((item, index) => keepUnchanged(before[index], item))
    const same = items.length === before.length && items.every((item, index) => item === before[index])
    return (same ? before : items) as Value
  }
  if (isRecord(before) && isRecord(now)) {
    const fields = Object.entries(now).map(([name, value]) => [name, keepUnchanged(before[name], value)] as const)
    const names = Object.keys(before)
    const same =
      fields.length === names.length &&
      fields.every(([name, value], index) => name === names[index] && value === before[name])
    return (same ? before : Object.fromEntries(fields)) as Value
  }
  return now
}
