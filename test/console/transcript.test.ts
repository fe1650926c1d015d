import { expect, it } from 'vitest';
import { readTranscript } from '#apps/console/playground/transcript.js';

it.each([
  ['I like tea.', [['user', 'I like tea.']]],
  [
    'User: Hi\nagain\r\nAI: The user: is you',
    [
      ['user', 'Hi\nagain'],
      ['assistant', 'The user: is you'],
    ],
  ],
  [
    '用户：我在成都\n助手：好的\n用户：',
    [
      ['user', '我在成都'],
      ['assistant', '好的'],
    ],
  ],
  ['[draft] notes', [['user', '[draft] notes']]],
  [' [{"role": "assistant", "content": "User: no"}]', [['assistant', 'User: no']]],
])('reads %j', (pasted, turns) => {
  expect(readTranscript(pasted).map(({ role, content }) => [role, content])).toEqual(turns);
});
