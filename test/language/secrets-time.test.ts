import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact } from '#libs/language/secrets/index.js';

const MEGABYTE = 2 ** 20;
const PIECES = 32;
const rules = { contactDetails: true, confidentialTerms: ['Blue Heron', '青鸾'] };

/** Beginnings of secrets, which make a careless pattern search on to the end of the text from every one of them. */
const OPENINGS = [
  ['password', 'password is ', 'token: ', 'key=', '密码是', '卡号', 'Bearer ', 'sk-', 'ghp_', 'eyJ', 'Blue '],
  ['<private>', '[redacted:', '-----BEGIN PRIVATE KEY-----', 'postgres://a:', 'https://', 'a@', 'a.', '--pass '],
  ['1', '4111 ', '+1 ', 'one ', '一', 'a', 'aB3', '"', '=', ':', '/', '-', ' ', '\n', '\u200b'],
].flat();

/** The processor's time, which other work on the machine does not add to. */
function cost(texts: string[]): number {
  const before = process.cpuUsage();
  for (const text of texts) redact(text, rules);
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

test('a megabyte costs about as much to redact whole as in pieces', { timeout: 600_000 }, () => {
  const unit = fc.array(fc.constantFrom(...OPENINGS), { minLength: 1, maxLength: 4 });
  const linear = fc.property(unit, fc.boolean(), (openings, numbered) => {
    // Numbered, every repeat is a different secret.
    const text = (bytes: number) => {
      const count = Math.floor(bytes / Buffer.byteLength(openings.join('') + (numbered ? 'Ot1000000 ' : '')));
      return Array.from({ length: count }, (_, n) => openings.join('') + (numbered ? `Ot${1e6 + n} ` : '')).join('');
    };
    const inPieces = cost(Array.from({ length: PIECES }, () => text(MEGABYTE / PIECES)));
    // Quadratic work would cost 32 times as much.
    expect(cost([text(MEGABYTE)]) / inPieces).toBeLessThan(6);
  });
  fc.assert(linear, { seed: 7420, numRuns: 8, endOnFailure: true });
});
