import { expect, test } from 'vitest';
import { matterOf, mayBeRequest } from '#libs/language/text/index.js';

test.each([
  "Don't save this",
  'dont remember this but I smoke',
  'wipe my address',
  'ping me at six',
  '这个别记',
  '提醒我交费',
])('%j is judged at once', (turn) => expect(mayBeRequest(turn)).toBe(true));

test.each(['save the file and remove the import', 'I live in Ghent', '保存文件'])('%j waits for its batch', (turn) =>
  expect(mayBeRequest(turn)).toBe(false),
);

test.each(['Actually, please forget what I just said', "don't keep that", '刚才那个别记了', '当我没说'])(
  '%j names nothing',
  (request) => expect(matterOf(request)).toEqual([]),
);

test.each([
  ['forget my salary', 'salari'],
  ['忘掉我的存款', '存款'],
  ['忘掉我留学的事', '留学'],
  ['忘掉我同事的事', '同事'],
])('%j is about %s', (request, term) => expect(matterOf(request)).toContain(term));
