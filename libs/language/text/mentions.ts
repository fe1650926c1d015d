const HAN = /\p{Script=Han}/u;
const WORD_CHARACTER = '[\\p{Script=Latin}\\p{N}]';
const WORD_EDGE = new RegExp(WORD_CHARACTER, 'u');

/** A regular expression cannot be compiled from a text many times this long. */
const LONGEST_PIECE = 1000;
/** A text of this length does not turn up by chance, and may be a piece that was cut inside a word. */
const UNMISTAKABLE = 200;

/** Halves a long text, between words if it can, so that no piece is short enough to turn up elsewhere by chance. */
export function inPieces(text: string): string[] {
  if (text.length <= LONGEST_PIECE) return [text.trim()];
  const half = Math.floor(text.length / 2);
  const middle = text.codePointAt(half - 1)! > 0xffff ? half + 1 : half;
  const cut = middle + Math.max(0, text.slice(middle, middle * 1.5).search(/[\s\p{P}\p{Script=Han}]/u));
  return [text.slice(0, cut), text.slice(cut)].flatMap(inPieces);
}

/** Matches any of the values in any case, but not inside a longer word or number. A long one matches piece by piece. */
export function mentionPattern(values: string[]): RegExp {
  const alternatives = values
    .flatMap(inPieces)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((value) => {
      const literal = value.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
      if (value.length >= UNMISTAKABLE) return literal;
      const before = WORD_EDGE.test(value[0]!) ? `(?<!${WORD_CHARACTER})` : '';
      const after = WORD_EDGE.test(value.at(-1)!) ? `(?!${WORD_CHARACTER})` : '';
      return before + literal + after;
    });
  return new RegExp(alternatives.join('|') || '(?!)', 'giu');
}

export function mentions(text: string, values: string[]): boolean {
  return mentionPattern(values).test(text);
}

/** Whether one of two quotes lies within the other. */
export const overlaps = (a: string, b: string) => a.includes(b) || b.includes(a);

/** A small number or a syllable turns up everywhere, so by itself it does not point to any one statement. */
export function isDistinctive(value: string): boolean {
  if (HAN.test(value)) return value.length >= 2;
  return /\p{L}/u.test(value) ? value.length >= 3 : value.length >= 6;
}

/** What stands in a text where something was deleted or forgotten. */
export const DELETED_MARK = '[deleted]';

/** What is left of a text, which is nothing if only marks and punctuation are. */
export function withoutDeletedMarks(text: string): string {
  if (!text.includes(DELETED_MARK)) return text;
  const left = text.replace(/\[deleted\][,，.。]?/g, '').trim();
  return /[\p{L}\p{N}]/u.test(left) ? left : '';
}
