import type { Schemas } from '@/api/types'

export interface Span {
  job: Schemas['JobView']
  attempt: Schemas['AttemptView']
  from: number
  to: number
}

/** Every attempt, the earliest first. */
export function spansOf(jobs: Schemas['JobView'][], now: number): Span[] {
  return jobs
    .flatMap((job) =>
      job.attempts.map((attempt) => {
        const from = Date.parse(attempt.created_at)
        return { job, attempt, from, to: Math.max(from + 1, attempt.ended_at ? Date.parse(attempt.ended_at) : now) }
      }),
    )
    .sort((one, other) => one.from - other.from)
}

/** For each worker, as many lanes as it had attempts at once. */
export function lanesByWorker(spans: Span[]): Map<string, Span[][]> {
  const workers = new Map<string, Span[][]>()
  for (const span of spans) {
    const lanes = workers.get(span.attempt.worker) ?? []
    const free = lanes.find((lane) => (lane.at(-1)?.to ?? 0) <= span.from)
    if (free) free.push(span)
    else workers.set(span.attempt.worker, [...lanes, [span]])
  }
  return workers
}

/** Maps times to 0…1 and back, leaving out idle time: a night's wait for a review would squeeze all work to nothing. */
export function busyScale(spans: Span[]) {
  const periods: { from: number; to: number; before: number }[] = []
  let total = 0
  for (const { from, to } of spans) {
    let last = periods.at(-1)
    if (!last || from > last.to) periods.push((last = { from, to, before: total }))
    last.to = Math.max(last.to, to)
    total = last.before + last.to - last.from
  }
  return {
    placeOf(time: number): number {
      const period = periods.findLast(({ from }) => from <= time)
      return period ? (period.before + time - period.from) / total : 0
    },
    timeAt(place: number): number {
      const period = periods.findLast(({ before }) => before <= place * total)
      return period ? period.from + place * total - period.before : 0
    },
  }
}
