import { language } from '@/i18n'

export function fileSize(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ['kilobyte', Math.max(bytes / 1e3, 0.1)] : ['megabyte', bytes / 1e6]
  return size.toLocaleString(language.value, { style: 'unit', unit, maximumFractionDigits: 1 })
}
