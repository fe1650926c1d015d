/**
 * Lists of phrases, English beside Chinese, matched on folded text. Each phrase is a small pattern;
 * a comma and white space separate them.
 */
export interface Phrases {
  en?: string;
  zh?: string;
}

const alternatives = (list: string) => list.trim().split(/,\s+/).join('|');

/** The source of a pattern that matches any of the phrases, the English ones as whole words. */
export function either({ en, zh }: Phrases): string {
  const sides = [en && `\\b(?:${alternatives(en)})(?![a-z0-9'_])`, zh && alternatives(zh)];
  return `(?:${sides.filter(Boolean).join('|')})`;
}

export const anywhere = (phrases: Phrases) => new RegExp(either(phrases), 'u');
