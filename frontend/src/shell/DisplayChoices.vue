<script setup lang="ts">
import SelectBox from '@/components/SelectBox.vue'
import { language, LANGUAGES, t } from '@/i18n'
import { theme, THEMES } from '@/theme/theme'
</script>

<template>
  <div class="row">
    <SelectBox
      v-model="theme"
      quiet
      :aria-label="t('shell.theme')"
      :options="THEMES.map((value) => ({ value, label: t(`shell.enums.theme.${value}`) }))"
    />
    <SelectBox v-model="language" quiet :aria-label="t('shell.language')" :options="LANGUAGES" />
  </div>
</template>
