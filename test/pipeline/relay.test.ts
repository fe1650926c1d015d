import { expect, it } from 'vitest';
import { type IncomingMessage, turnsOf } from '#libs/pipeline/capture/index.js';
import { newTurn, withContext } from '#libs/pipeline/relay/chat.js';
import { ReplyReader } from '#libs/pipeline/relay/reply-reader.js';

const CONTEXT = '<kinmem>Likes tea</kinmem>';
const system = (content: unknown) => ({ role: 'system', content });
const text = (words: string) => ({ type: 'text', text: words });
const question = { role: 'user', content: 'Tea?' };

it.each([
  [[question], [system(CONTEXT), question]],
  [[system('A')], [system(`A\n\n${CONTEXT}`)]],
  [
    [system(null), question],
    [system(CONTEXT), question],
  ],
  [
    [system([text('A')]), question],
    [system([text('A'), text(CONTEXT)]), question],
  ],
  [
    [system('A'), { role: 'developer', content: 'B' }, question, system('C')],
    [system('A'), { role: 'developer', content: `B\n\n${CONTEXT}` }, question, system('C')],
  ],
])('adds context to a copy of %j, in a form that capture strips', (messages, expected) => {
  const before = structuredClone(messages);
  const prompt = withContext(messages, CONTEXT);
  expect(prompt).toEqual(expected);
  expect(messages).toEqual(before);
  const kept = (chat: object[]) => turnsOf(chat as IncomingMessage[]).flatMap((turn) => turn.content || []);
  expect(kept(prompt)).toEqual(kept(messages));
});

it('hands capture only the earlier messages that it reads', () => {
  const history = Array.from({ length: 600 }, (_, n) => ({ role: n % 2 ? 'assistant' : 'user', content: `${n}` }));
  const { preceding } = newTurn('salt', [...history, question], 'Yes.');
  expect(preceding.map((message) => message.content)).toEqual(['596', '597', '598', '599']);
});

it.each(['\n', '\r\n'])('leaves only the usage out of a stream with %j line ends, however it is cut', (end) => {
  const usage = `data: {"choices":[],"usage":{"prompt_tokens":3,"completion_tokens":4}}${end}${end}`;
  const start = [': waiting', 'data: {"choices":[]}', 'data: {"choices":[{"delta":{"content":"你好"}}]}']
    .map((line) => line + end + end)
    .join('');
  const bytes = Buffer.from(`${start}${usage}data: [DONE]`);
  for (let cut = 0; cut <= bytes.length; cut++) {
    const reply = new ReplyReader(true, true);
    const passed = [reply.add(bytes.subarray(0, cut)), reply.add(bytes.subarray(cut)), reply.end()];
    expect(passed.join('')).toBe(`${start}data: [DONE]`);
    expect(reply).toMatchObject({ text: '你好', usage: { input: 3, output: 4 } });
  }
});
