import { LRUCache } from 'lru-cache';
import { foldAligned } from '#libs/language/text/aligned.js';
import { type Span, matches, rangeOf } from './spans.js';

/** A Latin term matches whole words, however they are joined: "Blue Heron" also finds "blue-heron". */
function patternFor(term: string): string {
  const words = term.split(/[\s_-]+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return `${/^[a-z\d]/i.test(term) ? '(?<![a-z\\d])' : ''}${words.join('[\\s_\\u2010-\\u2013-]{0,3}')}${/[a-z\d]$/i.test(term) ? '(?![a-z\\d])' : ''}`;
}

const compiled = new LRUCache<string, RegExp>({ max: 500 });

export function findConfidential(text: string, terms: string[]): Span[] {
  const usable = terms.filter((term) => /[^\s_-]/.test(foldAligned(term)));
  if (usable.length === 0) return [];
  const key = JSON.stringify(usable);
  let pattern = compiled.get(key);
  if (!pattern) {
    const longestFirst = usable.map((term) => foldAligned(term).trim()).sort((a, b) => b.length - a.length);
    pattern = new RegExp(longestFirst.map(patternFor).join('|'), 'gi');
    compiled.set(key, pattern);
  }
  return matches(pattern, text).map((match) => ({ ...rangeOf(match), kind: 'confidential' }));
}
