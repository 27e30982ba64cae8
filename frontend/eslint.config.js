import i18n from '@intlify/eslint-plugin-vue-i18n'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import typescript from 'typescript-eslint'

const spoken = ['title', 'label', 'aria-label', 'placeholder', 'alt', 'hint', 'description']

export default typescript.config(
  { ignores: ['src/api/schema.d.ts', '*.json', '.*.json'] },
  { files: ['**/*.{js,ts,vue}'], extends: [typescript.configs.strict] },
  { files: ['**/*.vue'], extends: [vue.configs['flat/recommended'], prettier] },
  i18n.configs.base,
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    rules: {
      'vue/require-default-prop': 'off',
      '@intlify/vue-i18n/no-raw-text': [
        'error',
        { attributes: { '/.+/': spoken }, ignorePattern: '^[^A-Za-z\\u4e00-\\u9fff]*$', ignoreText: ['Gatecrew'] },
      ],
    },
  },
  {
    settings: { 'vue-i18n': { localeDir: './src/**/locales/*.json', messageSyntaxVersion: '^11.0.0' } },
    rules: {
      '@intlify/vue-i18n/no-missing-keys': 'error',
      '@intlify/vue-i18n/no-missing-keys-in-other-locales': 'error',
      '@intlify/vue-i18n/valid-message-syntax': 'error',
      // Messages under `enums` are chosen by a value at run time.
      '@intlify/vue-i18n/no-unused-keys': [
        'error',
        { src: './src', extensions: ['.ts', '.vue'], ignores: ['/\\.enums\\./'] },
      ],
    },
  },
)
