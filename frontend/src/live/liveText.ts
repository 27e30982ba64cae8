import { defineStore } from 'pinia'
import { shallowReactive } from 'vue'
import type { LiveFrame } from '@/api/types'
import { onConnected, onLiveFrame } from './stream'

type Piece = LiveFrame['pieces'][number]
type Place = Partial<Omit<LiveFrame, 'pieces'>>

function extended(pieces: Piece[], piece: Piece): Piece[] {
  if (piece.kind === 'reset') return []
  const last = pieces.at(-1)
  if (piece.kind === 'call' || last?.kind !== piece.kind) return [...pieces, piece]
  return pieces.with(-1, { kind: piece.kind, text: `${last.text}${piece.text}` })
}

/** What running jobs have said, called and printed since their last saved step. */
export const useLiveText = defineStore('liveText', () => {
  const jobs = shallowReactive(new Map<string, LiveFrame>())

  // A new connection begins with all that running jobs have said.
  onConnected(() => jobs.clear())
  onLiveFrame((frame) => {
    const pieces = frame.pieces.reduce(extended, jobs.get(frame.job_id)?.pieces ?? [])
    if (pieces.length) jobs.set(frame.job_id, { ...frame, pieces })
    else jobs.delete(frame.job_id)
  })

  function pieces(place: Place): Piece[] {
    const fields = Object.keys(place) as (keyof Place)[]
    return [...jobs.values()].find((job) => fields.every((field) => job[field] === place[field]))?.pieces ?? []
  }

  function text(place: Place): string {
    return pieces(place)
      .map((piece) => (piece.kind === 'text' ? piece.text : ''))
      .join('')
  }

  return { pieces, text }
})
