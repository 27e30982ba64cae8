import type { XYPosition } from '@vue-flow/core'
import type { Role } from './chart'

/** Something that can be dragged from the palette to the canvas. */
export interface PaletteItem {
  name: string
  description: string
  /** Whether it means nothing on the empty canvas. */
  needsRole: boolean
  fits: (role: Role) => boolean
  give: (role?: Role, place?: XYPosition) => unknown
}
