// Crosses an attribute's wordings and values into pairs of statements.
import { shuffled } from './random.mjs';

/** The lines that the two statements are drawn from, whether they have one value, and the relation for `one` and for `many`. */
const CROSSINGS = [
  ['says', 'says', false, 'replaces', 'both'],
  ['says', 'changes', false, 'replaces', 'both'],
  ['says', 'changes', false, 'replaces', 'both'],
  ['changes', 'changes', false, 'replaces', 'both'],
  ['details', 'changes', false, 'amends', 'both'],
  ['says', 'ends', true, 'replaces', 'replaces'],
  ['says', 'ends', false, null, 'both'],
  ['ends', 'says', true, null, 'replaces'],
  ['says', 'says', true, 'same', 'same'],
  ['says', 'beside', false, 'both', 'both'],
  ['says', 'beside', false, 'both', null],
  ['says', 'beside', true, 'both', 'both'],
  ['details', 'beside', false, 'both', null],
  ['changes', 'beside', false, 'both', null],
];

export function crossed(attribute, random) {
  const any = (items) => items[Math.floor(random() * items.length)];
  return CROSSINGS.flatMap(([first, second, oneValue, ...relations]) => {
    const relation = relations[attribute.single ? 0 : 1];
    const [before, after] = [any(attribute[first]), any(attribute[second])];
    if (!relation || !before) return [];
    const [value, other] = shuffled(attribute.values, random);
    const start = before.indexOf('{}');
    const outdated = /replaces|amends/.test(relation) ? { start, end: start + value.length } : undefined;
    const filled = (wording, words) => wording.split('{}').join(words);
    return { earlier: filled(before, value), later: filled(after, oneValue ? value : other), relation, outdated };
  });
}
