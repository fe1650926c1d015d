import { expect, it } from 'vitest';
import { repeatsWithdrawn } from '#libs/pipeline/inject/withdrawn.js';

const moved = {
  content: 'I live in Leeds',
  values: ['Leeds'],
  successor: 'I moved to York',
  rivals: ['york'],
  sessions: ['first'],
  ofPerson: true,
  endedAt: new Date(1),
  nearer: [],
};

it.each([
  [
    "an assistant's advice that rests on it",
    { role: 'assistant', content: 'Since you are in Leeds, try the market for dinner' },
    [],
    true,
  ],
  ['a summary', { content: 'Find somewhere for dinner in Leeds' }, [], true],
  ["the user's story", { role: 'user', content: 'The concert in Leeds was sold out' }, [], false],
  ['that story beside the new value', { role: 'user', content: 'The concert in Leeds was sold out' }, ['york'], true],
  ['a turn of the session that stated it', { role: 'user', content: 'Leeds is rainy', sessionId: 'first' }, [], true],
])('a superseded value in %s', (_, talk, asked, withheld) => {
  const said = { sessionId: 'later', project: null, saidAt: new Date(0), itemId: '1' };
  expect(repeatsWithdrawn({ ...said, ...talk }, [moved], new Set(asked))).toBe(withheld);
});
