import { flushPromises } from '@vue/test-utils'
import { afterEach, expect, test, vi } from 'vitest'
import { effectScope, ref } from 'vue'
import { unreachable } from '@/api/problems'
import { useLive, type Live } from './useLive'

afterEach(() => vi.useRealTimers())

function answeredByHand() {
  const key = ref('first')
  const requests: { resolve: (data: string) => void; reject: (error: Error) => void }[] = []
  const load = () => new Promise<string>((resolve, reject) => requests.push({ resolve, reject }))
  const live = effectScope().run(() => useLive({ key: () => key.value, load })) as Live<string>
  return { key, requests, live }
}

test('a late answer for an earlier key is dropped', async () => {
  const { key, requests, live } = answeredByHand()
  key.value = 'second'
  await flushPromises()
  requests[1]?.resolve('new')
  requests[0]?.resolve('old')
  await flushPromises()
  expect(live.data).toBe('new')
})

test('a burst during a request costs one more request', async () => {
  vi.useFakeTimers()
  const { requests, live } = answeredByHand()
  for (let count = 0; count < 50; count++) live.refreshSoon()
  requests[0]?.resolve('shown')
  await vi.runAllTimersAsync()
  expect([live.data, requests.length]).toEqual(['shown', 2])
})

test('a failed refresh keeps what was shown', async () => {
  const { requests, live } = answeredByHand()
  requests[0]?.resolve('shown')
  await flushPromises()
  void live.refresh()
  requests[1]?.reject(unreachable())
  await flushPromises()
  expect([live.data, live.problem?.code]).toEqual(['shown', 'unreachable'])
})
