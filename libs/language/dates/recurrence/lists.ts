import { type Rule, word } from '../grammar.js';

const MOST_ITEMS = 7;

/** One or more of the item, each perhaps after a separator. */
export function several<T>(item: Rule<T>, separator: RegExp): Rule<T[]> {
  const between = word(separator);
  return (input, position) => {
    const found: { value: T[]; end: number }[] = [];
    for (let from = position; found.length < MOST_ITEMS;) {
      const [next] = item(input, from).toSorted((a, b) => b.end - a.end);
      if (!next) break;
      found.push({ value: [...(found.at(-1)?.value ?? []), next.value], end: next.end });
      from = between(input, next.end)[0]?.end ?? next.end;
    }
    return found;
  };
}
