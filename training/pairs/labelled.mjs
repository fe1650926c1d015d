import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readSentence } from '#libs/language/claims/index.js';
import { lehmer } from '../random.mjs';
import { MOMENT } from '../turns.mjs';

/** Of 256. A memory's pairs all fall on the same side. */
const HELD_OUT = 32;
/** The share of updates that are also set beside a memory on another matter. */
const UNRELATED = 0.3;

export const readingOfText = (text) => readSentence(text, MOMENT);

const rowsOf = (file) =>
  readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(' | '));

const pair = (kind, earlier, later) => ({
  kind,
  earlier,
  later,
  replaces: kind === 'update',
  heldOut: createHash('sha256').update(earlier.toLowerCase()).digest()[0] < HELD_OUT,
});

/** A memory and a later remark, which is an `update` of it, a `near miss`, or `unrelated`. */
export function labelledPairs() {
  const random = lehmer(1);
  const byLanguage = ['en', 'zh'].flatMap((language) => {
    const contrasts = rowsOf(`contrasts-${language}.txt`);
    const updates = [...rowsOf(`updates-${language}.txt`).map((row) => row.slice(1)), ...contrasts];
    const anyMemory = () => updates[Math.floor(random() * updates.length)][0];
    return [
      ...updates.map(([earlier, later]) => pair('update', earlier, later)),
      ...contrasts.map(([earlier, , later]) => pair('near miss', earlier, later)),
      ...updates.filter(() => random() < UNRELATED).map(([, later]) => pair('unrelated', anyMemory(), later)),
    ];
  });
  return [...byLanguage, ...rowsOf('apart.txt').map(([earlier, later]) => pair('near miss', earlier, later))];
}
