/** These would split a secret without showing. Joiners stay where emoji and other scripts need them. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|(?<=[!-~])[\u200c\u200d]+/g;
const HYPHENS = /[\u2010-\u2013\u2212]/g;
const CASED_LETTER = /(?=[\u0080-\uffff])[\p{Lu}\p{Ll}]/gu;
/** No cue can be spelled with these. */
const STAND_INS = 'bdfghjlmnqrvz';

export const withoutInvisible = (text: string) => text.replace(INVISIBLE, '');

function standIn(letter: string): string {
  const base = letter.normalize('NFD')[0]!;
  if (base <= '~') return base;
  const lower = letter.toLowerCase();
  const plain = STAND_INS[lower.charCodeAt(0) % STAND_INS.length]!;
  return letter === lower ? plain : plain.toUpperCase();
}

/** The rules read ASCII, so a typographic hyphen or an accent would end a secret early. Offsets stay as they are. */
export const asAscii = (text: string) => text.replace(HYPHENS, '-').replace(CASED_LETTER, standIn);
