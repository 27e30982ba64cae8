import { parsePatch } from 'diff'

export type Side = 'old' | 'new'

export interface Line {
  kind: 'added' | 'removed' | 'same'
  text: string
  old?: number
  new?: number
  /** The line that replaced this one, or that this one replaced. */
  counterpart?: Line
  crlf?: boolean
  noNewline?: boolean
}

export interface Hunk {
  oldStart: number
  newStart: number
  lines: Line[]
}

const lineText = (raw: string) => raw.replace(/\r$/, '')

export function hunksOf(patch: string): Hunk[] {
  return parsePatch(patch)
    .flatMap(({ hunks }) => hunks)
    .map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines: numbered(lines, oldStart, newStart) }))
}

function numbered(raw: string[], oldNumber: number, newNumber: number): Line[] {
  const lines: Line[] = []
  let unpaired: Line[] = []
  for (const each of raw) {
    const content = { text: lineText(each.slice(1)), crlf: each.endsWith('\r') }
    if (each[0] === '\\') {
      Object.assign(lines.at(-1) ?? {}, { noNewline: true })
    } else if (each[0] === '-') {
      const removed: Line = { kind: 'removed', ...content, old: oldNumber++ }
      lines.push(removed)
      unpaired.push(removed)
    } else if (each[0] === '+') {
      const added: Line = { kind: 'added', ...content, new: newNumber++, counterpart: unpaired.shift() }
      if (added.counterpart) added.counterpart.counterpart = added
      lines.push(added)
    } else {
      lines.push({ kind: 'same', ...content, old: oldNumber++, new: newNumber++ })
      unpaired = []
    }
  }
  return lines
}

/** One hunk of the whole file, given its new text. */
export function withWholeFile(hunks: Hunk[], text: string): Hunk {
  const source = text.replace(/\n$/, '').split('\n')
  const lines: Line[] = []
  let [oldNumber, newNumber] = [1, 1]
  function fillUpTo(end: number) {
    for (; newNumber < end; oldNumber++, newNumber++)
      lines.push({ kind: 'same', text: lineText(source[newNumber - 1] ?? ''), old: oldNumber, new: newNumber })
  }
  for (const hunk of hunks) {
    fillUpTo(hunk.newStart)
    for (const line of hunk.lines) {
      lines.push(line)
      if (line.old) oldNumber++
      if (line.new) newNumber++
    }
  }
  if (text) fillUpTo(source.length + 1)
  return { oldStart: 1, newStart: 1, lines }
}

/** The line cut around what differs from its counterpart, unless the two have little in common. */
export function changedPart({ text, counterpart }: Line): [before: string, changed: string, after: string] | undefined {
  if (!counterpart) return undefined
  const other = counterpart.text
  const shorter = Math.min(text.length, other.length)
  let [start, end] = [0, 0]
  while (start < shorter && text[start] === other[start]) start++
  while (start + end < shorter && text.at(-1 - end) === other.at(-1 - end)) end++
  const [before, after] = [text.slice(0, start), text.slice(text.length - end)]
  const alike = (before + after).trim().length * 3 >= shorter
  return alike ? [before, text.slice(start, text.length - end), after] : undefined
}
