import { computedAsync } from '@vueuse/core'
import { computed, type Ref } from 'vue'
import './highlight.css'

// Past this, highlighting would hold the page up.
const MAX_CHARACTERS = 300_000

/** The name under which the highlighter may know a file's language. */
export function languageOf(path: string): string {
  return path.split(/[./]/).at(-1)?.toLowerCase() ?? ''
}

/** Escaped HTML for each line, or undefined if the code is to stay plain. */
export async function highlightLines(code: string, language: string): Promise<string[] | undefined> {
  if (!language || code.length > MAX_CHARACTERS) return undefined
  const { default: highlighter } = await import('highlight.js/lib/common')
  if (!highlighter.getLanguage(language)) return undefined
  // A span that runs over several lines is closed and reopened, so that each line stands alone.
  const open: string[] = []
  return highlighter
    .highlight(code, { language })
    .value.split('\n')
    .map((line) => {
      const reopened = open.join('')
      for (const [tag] of line.matchAll(/<\/?span[^>]*>/g)) {
        if (tag === '</span>') open.pop()
        else open.push(tag)
      }
      return reopened + line + '</span>'.repeat(open.length)
    })
}

/** Undefined until the current code has been highlighted. */
export function useHighlightedLines(code: () => string, language: () => string): Readonly<Ref<string[] | undefined>> {
  const latest = computedAsync(async () => ({ code: code(), lines: await highlightLines(code(), language()) }))
  return computed(() => (latest.value?.code === code() ? latest.value.lines : undefined))
}
