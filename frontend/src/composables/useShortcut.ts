import { useEventListener } from '@vueuse/core'

const TYPING = 'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable=true], [role=dialog]'
const ACTIVATED_BY_ENTER = 'a, button, summary'

/**
 * `keys` is a `KeyboardEvent.key`, such as `j` or `Escape`, with `mod+` before it for Ctrl or Command.
 * Only those with `mod+` work in a field or a dialog.
 */
export function useShortcut(keys: string | string[], act: () => unknown, enabled = () => true): void {
  useEventListener('keydown', (event) => {
    const modified = event.ctrlKey || event.metaKey
    const pressed = modified ? `mod+${event.key}` : event.key
    if (![keys].flat().includes(pressed) || event.altKey || event.isComposing || event.defaultPrevented) return
    const within = (selector: string) => event.target instanceof Element && event.target.closest(selector)
    if ((!modified && within(TYPING)) || (pressed === 'Enter' && within(ACTIVATED_BY_ENTER)) || !enabled()) return
    event.preventDefault()
    act()
  })
}
