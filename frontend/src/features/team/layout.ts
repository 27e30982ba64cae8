import type { Rect, XYPosition } from '@vue-flow/core'
import type { Chart, Role } from './chart'

export type Places = ReadonlyMap<string, XYPosition>

export const CARD = { width: 248, height: 116 }
const COLUMN = CARD.width + 64
const ROW = CARD.height + 16
const ORIGIN = { x: 0, y: 0 }

/** A tree from left to right, with the leader at the origin and each lead level with the middle of its members. */
export function tidyPlaces(chart: Chart): Places {
  const places = new Map<string, XYPosition>()
  let rows = 0

  function place(role: Role, level: number): number {
    const members = chart.shownMembersOf(role).map((member) => place(member, level + 1))
    const y = members.length ? (Math.min(...members) + Math.max(...members)) / 2 : ROW * rows++
    places.set(role.id, { x: level * COLUMN, y })
    return y
  }

  const middle = place(chart.leader, 0)
  for (const each of places.values()) each.y -= middle
  return places
}

/** Of every role on show. One with no kept place goes beside its lead, and further down if that is taken. */
export function placesOf(chart: Chart, kept: (role: Role) => XYPosition | undefined): Places {
  const tidy = tidyPlaces(chart)
  const shown = chart.shownTeamOf(chart.leader)
  const places = new Map<string, XYPosition>()
  for (const role of shown) {
    const place = kept(role)
    if (place) places.set(role.id, place)
  }
  if (!places.size) return tidy

  for (const { id, parent_id } of shown.filter((role) => !places.has(role.id))) {
    const [own, tidyLead, lead] = [tidy.get(id), tidy.get(parent_id ?? ''), places.get(parent_id ?? '')]
    const x = lead ? lead.x + COLUMN : 0
    let y = (lead ?? ORIGIN).y + (own ?? ORIGIN).y - (tidyLead ?? ORIGIN).y
    const column = [...places.values()].filter((other) => Math.abs(other.x - x) < CARD.width)
    for (const other of column.sort((a, b) => a.y - b.y)) if (Math.abs(other.y - y) < ROW) y = other.y + ROW
    places.set(id, { x, y })
  }
  return places
}

export const covers = (card: XYPosition, { x, y }: XYPosition) =>
  x >= card.x && x <= card.x + CARD.width && y >= card.y && y <= card.y + CARD.height

export function boundsOf(cards: readonly XYPosition[]): Rect {
  const [xs, ys] = [cards.map(({ x }) => x), cards.map(({ y }) => y)]
  const [x, y] = [Math.min(...xs), Math.min(...ys)]
  return { x, y, width: Math.max(...xs) + CARD.width - x, height: Math.max(...ys) + CARD.height - y }
}
