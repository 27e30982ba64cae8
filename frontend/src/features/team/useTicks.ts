import { computed, shallowRef } from 'vue'
import { useAction } from '@/composables/useAction'
import type { Role } from './chart'
import { changeRole } from './roles'
import { useTeam } from './useTeam'

/** A role's list as the model of check boxes. A tick shows at once, and one made while saving is saved next. */
export function useTicks(role: () => Role, field: 'skills' | 'tools') {
  const { live } = useTeam()
  const unsaved = shallowRef<string[]>()
  const save = useAction(async () => {
    try {
      for (let sent; sent !== unsaved.value;) {
        sent = unsaved.value
        await changeRole(role(), { [field]: sent })
        await live.refresh()
      }
    } finally {
      unsaved.value = undefined
    }
  })
  return computed({
    get: () => unsaved.value ?? role()[field],
    set(names) {
      unsaved.value = names
      void save.run()
    },
  })
}
