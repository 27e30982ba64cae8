import { useLocalStorage, usePreferredDark } from '@vueuse/core'
import { computed, watchEffect } from 'vue'
import { dark, light } from './palette'

export const THEMES = ['system', 'light', 'dark'] as const
export const theme = useLocalStorage<(typeof THEMES)[number]>('gatecrew.theme', 'system')

const systemIsDark = usePreferredDark()
export const isDark = computed(() => (theme.value === 'system' ? systemIsDark.value : theme.value === 'dark'))
/** For what cannot read CSS variables, such as a canvas. */
export const palette = computed(() => (isDark.value ? dark : light))

watchEffect(() => {
  const { style } = document.documentElement
  style.colorScheme = isDark.value ? 'dark' : 'light'
  for (const [name, value] of Object.entries(palette.value)) style.setProperty(`--${name}`, value)
})
