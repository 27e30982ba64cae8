import { useLocalStorage } from '@vueuse/core'
import { watchEffect } from 'vue'
import { createI18n } from 'vue-i18n'

export const LANGUAGES = [
  { value: 'en', label: 'English' },
  { value: 'zh', label: '中文' },
] as const
export type Language = (typeof LANGUAGES)[number]['value']

export const language = useLocalStorage<Language>(
  'gatecrew.language',
  navigator.language.startsWith('zh') ? 'zh' : 'en',
  { writeDefaults: false },
)

/** Each area's file has one top-level key of its own. */
const merged = (files: Record<string, object>): Record<string, string> => Object.assign({}, ...Object.values(files))

export const i18n = createI18n({
  legacy: false,
  fallbackLocale: 'en',
  messages: {
    en: merged(import.meta.glob<object>('./**/locales/en.json', { eager: true, import: 'default' })),
    zh: merged(import.meta.glob<object>('./**/locales/zh.json', { eager: true, import: 'default' })),
  },
})
export const { t, te, n } = i18n.global

watchEffect(() => {
  i18n.global.locale.value = language.value
  document.documentElement.lang = language.value
})
