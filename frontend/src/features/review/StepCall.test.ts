import { mount } from '@vue/test-utils'
import { expect, test } from 'vitest'
import StepCall from './StepCall.vue'

test.each([
  ['write_file', { content: 'x = 1', path: 'a.py' }, 'a.py'],
  ['delegate', { role: 'maths', part: 'Write the sums.' }, 'maths'],
  ['use_skill', { name: 'money-rules' }, 'money-rules'],
])('a folded %s says what it is about', (name, given, subject) => {
  const call = { name, arguments: JSON.stringify(given), result: 'Done.', failed: false }
  const shown = mount(StepCall, { props: { call } }).findAll('summary code')
  expect(shown.map((each) => each.text())).toEqual([name, subject])
})
