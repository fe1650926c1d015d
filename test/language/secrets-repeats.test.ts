import { expect, it } from 'vitest';
import { HashedSecrets, redact, redactTurns } from '#libs/language/secrets/index.js';

const RULES = { contactDetails: true, confidentialTerms: [] };
const [KEY, NEW_KEY] = [Buffer.from('one key'), Buffer.from('another key')];

function after(...told: string[]): HashedSecrets {
  const session = new HashedSecrets([KEY], 'session');
  for (const text of told) expect(redact(text, RULES, session)).not.toBe(text);
  return session;
}

it.each<[told: string, gone: string[], kept: string[]]>([
  [
    'My PIN is 1234',
    ['1234', 'try 1234 again', 'it was one two three four', '还是1234吧', '１２３４'],
    ['listen on port 1234', 'it took 1234 ms', 'about $1234', '1234.50', '51234', 'localhost:1234', '一共1234元'],
  ],
  [
    'My password is sunshine',
    ['sunshine', 'try sunshine again', 'sunshine works', 'log in with sunshine', 'I typed "Sunshine"', '是sunshine'],
    ['The sunshine was lovely', 'We had lots of sunshine', 'a walk in bright sunshine', 'sunshines'],
  ],
  ['The password is p@ss-W0rd!9', ['run(p@ss-W0rd!9)', 'the p@ss-w0rd!9 one'], ['p@ss-W0rd']],
  ['The passphrase is "purple otter ladder"', ['so purple otter ladder then'], ['a purple otter']],
  ['密码是 Lanhua88', ['Lanhua88不对', '我输的是lanhua88'], ['Lanhua888']],
  ['The password is postgres', [], ['we moved to postgres']],
])('after "%s"', (told, gone, kept) => {
  const session = after(told);
  expect([...gone, ...kept].filter((text) => redact(text, RULES, session) === text)).toEqual(kept);
});

it('needs the key and the session, and takes a second key', () => {
  const { hashes } = after('The password is Otter5521');
  const finds = (keys: Buffer[], name: string) =>
    redact('Otter5521', RULES, new HashedSecrets(keys, name, hashes)) !== 'Otter5521';
  expect([finds([NEW_KEY], 'session'), finds([KEY], 'other'), finds([NEW_KEY, KEY], 'session')]).toEqual([
    false,
    false,
    true,
  ]);
});

it('does not keep what was only guessed to be a read-back', () => {
  const session = new HashedSecrets([KEY], 'session');
  const turns = [
    { role: 'user', content: 'The password is Otter5521' },
    { role: 'assistant', content: 'Thanks. Restarting Worker7Blue now.' },
  ];
  redactTurns(turns, RULES, [], session);
  expect(redact('Worker7Blue, Otter5521', RULES, session)).toBe('Worker7Blue, [redacted:password]');
});

it('keeps a password through a paste of tokens, and reads 2 MB in little more time for them', () => {
  const tokens = Array.from({ length: 300 }, (_, n) => `API_KEY=k9${'x7'.repeat(5 + (n % 60))}${n}`);
  const session = after('The password is Otter5521', tokens.join('\n'));
  const paste = `${'The build failed at step 12, see 日志 for more. '.repeat(45_000)}otter5521`.toLowerCase();
  const started = process.cpuUsage();
  expect(session.find(paste, [])).toMatchObject([{ end: paste.length }]);
  expect(process.cpuUsage(started).user).toBeLessThan(2_000_000);
});
