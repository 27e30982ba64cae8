import { createEventHook, promiseTimeout } from '@vueuse/core'
import { EventSourceParserStream, type EventSourceMessage } from 'eventsource-parser/stream'
import { ref } from 'vue'
import { api, bodyOf } from '@/api/client'
import type { LiveFrame, LoggedEvent } from '@/api/types'

// The server sends a keep-alive every 15 seconds.
const MAX_SILENCE_MS = 40_000
const FIRST_RETRY_MS = 500
const MAX_RETRY_MS = 5000

const connections = createEventHook()
const events = createEventHook<LoggedEvent>()
const liveFrames = createEventHook<LiveFrame>()

/** Listeners are removed with the component or store that added them. */
export const onConnected = connections.on
export const onEvent = events.on
export const onLiveFrame = liveFrames.on
export const reconnecting = ref(false)

/** Follows the server's events until `stop` is aborted, resuming after the last one whenever the connection drops. */
export async function followEvents(stop: AbortSignal): Promise<void> {
  let after: number | undefined
  let retryMs = FIRST_RETRY_MS

  function receive(message: EventSourceMessage) {
    if (message.id) after = Number(message.id)
    if (message.event === 'ready') {
      reconnecting.value = false
      retryMs = FIRST_RETRY_MS
      void connections.trigger()
    } else {
      void (message.event === 'live' ? liveFrames : events).trigger(JSON.parse(message.data))
    }
  }

  while (!stop.aborted) {
    // However the connection ends, the remedy is another one.
    await listen(after, stop, receive).catch(() => undefined)
    reconnecting.value = !stop.aborted
    await promiseTimeout(retryMs)
    retryMs = Math.min(retryMs * 2, MAX_RETRY_MS)
  }
}

async function listen(after: number | undefined, stop: AbortSignal, receive: (message: EventSourceMessage) => void) {
  const silence = new AbortController()
  let deadline: ReturnType<typeof setTimeout> | undefined
  function heard() {
    clearTimeout(deadline)
    deadline = setTimeout(() => silence.abort(), MAX_SILENCE_MS)
  }

  heard()
  try {
    const signal = AbortSignal.any([stop, silence.signal])
    const body = await bodyOf(
      api.GET('/api/events/stream', { params: { query: { after } }, parseAs: 'stream', signal }),
    )
    await body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream({ onComment: heard }))
      .pipeTo(
        new WritableStream({
          write(message) {
            heard()
            receive(message)
          },
        }),
      )
  } finally {
    clearTimeout(deadline)
  }
}
