import { shallowRef, triggerRef, watch } from 'vue'
import { highlightLines, languageOf } from '@/markdown/highlight'
import type { Hunk, Line } from './diffLines'
import type { Row } from './diffRows'

/** A line's highlighted HTML. Each hunk is highlighted when it first comes on screen. */
export function useDiffColours(onScreen: () => Row[]): (line: Line) => string | undefined {
  const coloured = shallowRef(new WeakMap<Line, string>())
  const begun = new WeakSet<Hunk>()

  async function colour(hunk: Hunk, path: string) {
    begun.add(hunk)
    for (const side of ['old', 'new'] as const) {
      const lines = hunk.lines.filter((line) => line[side])
      const html = await highlightLines(lines.map(({ text }) => text).join('\n'), languageOf(path))
      lines.forEach((line, index) => html?.[index] && coloured.value.set(line, html[index]))
    }
    triggerRef(coloured)
  }

  watch(
    onScreen,
    (rows) => {
      for (const row of rows) if (row.kind === 'lines' && !begun.has(row.hunk)) void colour(row.hunk, row.file.path)
    },
    { immediate: true, flush: 'post' },
  )
  return (line) => coloured.value.get(line)
}
