import { encode } from 'gpt-tokenizer/encoding/o200k_base';

/** A tokenizer numbers its pieces by how often they occur. "Morning" and "code" come before this, "cancer" after. */
const COMMONEST = 11_000;

/** Whether a folded word comes up in talk about anything. Only the commoner Chinese words have a token of their own. */
export function isEveryday(word: string): boolean {
  if (/\p{Script=Han}/u.test(word)) return word.length === 1 || encode(word).length === 1;
  const [first, ...rest] = encode(` ${word}`, { disallowedSpecial: new Set() });
  return !rest.length && first! < COMMONEST;
}
