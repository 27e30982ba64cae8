import { expect, test } from 'vitest'
import { keepUnchanged } from './keepUnchanged'

test('equal parts stay the same objects', () => {
  const before = { tasks: [{ key: 'A' }, { key: 'B' }], note: null }
  expect(keepUnchanged(before, structuredClone(before))).toBe(before)
  const now = keepUnchanged(before, { tasks: [{ key: 'A' }, { key: 'C' }], note: null })
  expect(now.tasks).toEqual([{ key: 'A' }, { key: 'C' }])
  expect(now.tasks[0]).toBe(before.tasks[0])
})

test.each([
  [[1, 2], [1]],
  [[1], [1, undefined]],
  [{ a: 1, b: 2 }, { a: 1 }],
  [{ a: 1 }, { b: undefined }],
  [{}, []],
  [null, {}],
  [new Map([['a', 1]]), new Map([['a', 2]])],
])('%o gives way to %o', (before, now) => {
  expect(keepUnchanged(before, now)).toStrictEqual(now)
})
