import DOMPurify from 'dompurify'
import mermaid from 'mermaid'
import type { Palette } from '@/theme/palette'

let drawn = 0

/** Sanitised SVG. Throws if the source is no valid diagram. */
export async function drawDiagram(source: string, palette: Palette, darkMode: boolean): Promise<string> {
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'strict',
    theme: 'base',
    themeVariables: {
      darkMode,
      fontFamily: getComputedStyle(document.body).fontFamily,
      fontSize: '13px',
      background: palette.surface,
      primaryColor: palette['accent-soft'],
      primaryBorderColor: palette.accent,
      primaryTextColor: palette.text,
      secondaryColor: palette.hover,
      tertiaryColor: palette.subtle,
      lineColor: palette['text-muted'],
      edgeLabelBackground: palette.surface,
    },
  })
  const { svg } = await mermaid.render(`diagram-${++drawn}`, source)
  return DOMPurify.sanitize(svg, {
    USE_PROFILES: { svg: true, svgFilters: true },
    ADD_ATTR: ['dominant-baseline'],
    FORBID_TAGS: ['a', 'image'],
  })
}
