import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasRedaction, redact, redactTurns } from '#libs/language/secrets/index.js';

const rules = { contactDetails: true, confidentialTerms: [] };

// In the case files, «» marks what must go, ⏎ is a new line, " >> " parts turns and "A: " starts the assistant's.
const cases = (name) =>
  readFileSync(new URL(`secrets/${name}.txt`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
const said = (marked) => marked.replace(/[«»]/g, '').replaceAll('⏎', '\n');
const expected = (marked) => said(marked.replace(/«[^»]*»/g, '█'));
const blotted = (text) => text.replace(/\[redacted:\w+\]/g, '█');

describe.each(['english', 'chinese', 'ordinary'])('%s text', (name) => {
  test.each(cases(name))('%s', (marked) => expect(blotted(redact(said(marked), rules))).toBe(expected(marked)));
});

test.each(cases('conversations'))('%s', (line) => {
  const marked = line
    .split(' >> ')
    .map((turn) => ({ role: turn.startsWith('A: ') ? 'assistant' : 'user', content: turn.replace(/^A: /, '') }));
  const turns = marked.map(({ role, content }) => ({ role, content: said(content) }));
  const wanted = marked.map(({ content }) => expected(content));
  expect(redactTurns(turns, rules).map(blotted)).toEqual(wanted);

  const stored = [];
  for (const turn of turns) stored.push({ ...turn, content: redactTurns([turn], rules, stored)[0] });
  expect(stored.map(({ content }) => blotted(content))).toEqual(wanted);
});

const noise = (length) => createHash('sha512').update('seed').digest('base64').replace(/\W/g, '').slice(0, length);
const tokens = [
  ['gh', 'p_', noise(36)],
  ['github', '_pat_', noise(60)],
  ['AK', 'IA', noise(16).toUpperCase()],
  ['sk', '-proj-', noise(64)],
  ['sk', '_live_', noise(24)],
  ['xo', 'xb-1234-', noise(24)],
  ['AI', 'za', noise(35)],
  ['LT', 'AI', noise(16)],
  ['ey', 'J', noise(20), '.', noise(30), '.', noise(43)],
  [noise(40)],
].map((parts) => parts.join(''));

test.each(tokens)('a token is known by its form, in either language (%#)', (token) => {
  expect(redact(`We publish to Harbor with ${token}.`, rules)).toBe('We publish to Harbor with [redacted:token].');
  expect(redact(`拉代码用${token}就行`, rules)).toBe('拉代码用[redacted:token]就行');
});

test('a private key goes whole, even when it is cut short', () => {
  const [begin, end] = ['BEGIN', 'END'].map((word) => `-----${word} RSA PRIVATE KEY-----`);
  expect(redact(`a\n${begin}\n${noise(64)}\n${end}\nb`, rules)).toBe('a\n[redacted:key]\nb');
  expect(redact(`a\n${begin}\nabc`, rules)).toBe('a\n[redacted:key]');
});

test('a webhook address loses its secret path', () => {
  const address = ['https://hooks', 'slack', 'com/services/'].join('.');
  expect(redact(`${address}T01/B02/${noise(24)}`, rules)).toBe(`${address}[redacted:token]`);
});

test('a secret goes wherever the batch repeats it, before or after', () => {
  const contents = ['marigold does not work', 'the password is marigold', 'Why not? Marigold was accepted before.'];
  expect(
    redactTurns(
      contents.map((content) => ({ role: 'user', content })),
      rules,
    ).map(blotted),
  ).toEqual(['█ does not work', 'the password is █', 'Why not? █ was accepted before.']);
});

test('a default password does not take the product of the same name with it', () => {
  expect(blotted(redact('We use postgres at postgres://app:postgres@db/shop', rules))).toBe(
    'We use postgres at postgres://app:█@db/shop',
  );
});

test('contact details stay when the tenant keeps them', () => {
  const text = '请带身份证。咨询电话：0731-88888888, or dana@example.com, +1 415 555 0134';
  expect(redact(text, { ...rules, contactDetails: false })).toBe(text);
});

test('confidential terms match in any case, width or script, as whole words', () => {
  const confidentialTerms = ['Blue Heron', '青鸾计划', 'C++ (next)', 'redacted', ' '];
  expect(
    blotted(redact('ＢＬＵＥ-heron, blue herons, 青鸞計劃, c++ (next), redacted', { ...rules, confidentialTerms })),
  ).toBe('█, blue herons, █, █, █');
});

test('invisible characters do not hide a secret', () => {
  expect(redact('pass\u200bword: Otter\u200b5521', rules)).toBe('password: [redacted:password]');
});

test.each([
  'pass\u200dword: «Otter\u200e5521»',
  'card «4111\u20111111\u20111111\u20111111»',
  'try «415–555–0134»',
  'the password is «müller123»',
  'my password is «пароль123»',
  "write to «josé.garcía@example.com» or «o'brien@example.com»",
  'password\t=\t«ottersrule»',
  'José lives in Malmö, 2019–2024, и любит чай',
])('typography and accents do not hide a secret, or make one: %s', (marked) => {
  expect(blotted(redact(said(marked), rules))).toBe(expected(marked).replace('\u200d', ''));
});

test.each([
  '«张三@example.com»',
  '我的邮箱是«张三@example.com»，谢谢',
  '请发给«李想@example.com»和«欧阳娜娜@example.cn»',
  '請聯繫«陳大文＠example.com»',
  '抄送«王大为@example.com»',
  '写信给«刘向前@example.com»',
  '邮箱«快乐小猫@example.com»',
  '邮箱是«dana@example.com»',
  '公司邮箱后缀是@example.com',
  '只允许@example.com登录',
  '请联系客服@example.com',
])('a Chinese name in an address goes, and the words before it stay: %s', (marked) => {
  expect(blotted(redact(said(marked), rules))).toBe(expected(marked));
});

test('hasRedaction knows a placeholder', () => {
  expect(hasRedaction(redact('pin 4821', rules))).toBe(true);
  expect(hasRedaction('[redacted:by me]')).toBe(false);
});

test('redacting twice changes nothing more', () => {
  const words = ['english', 'chinese', 'ordinary'].flatMap(cases).flatMap((line) => said(line).split(' '));
  const piece = fc.oneof(
    fc.constantFrom(...words),
    fc.constantFrom(
      'password',
      'is',
      '密码',
      '[redacted:password]',
      '[redacted:',
      '<private>',
      '</private>',
      '\u200b',
      ...tokens,
    ),
    fc.string({ maxLength: 6 }),
  );
  const text = fc
    .array(fc.tuple(piece, fc.constantFrom(' ', ' ', '', '\n', '，')), { maxLength: 30, size: 'max' })
    .map((pairs) => pairs.flat().join(''));
  const strict = { contactDetails: true, confidentialTerms: ['redacted', 'Vault'] };
  fc.assert(
    fc.property(text, (value) => {
      const once = redact(value, strict);
      expect(redact(once, strict)).toBe(once);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
