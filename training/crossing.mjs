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

/** The same, where the second statement is of another of the attribute's people or things. */
const APART = [
  ['says', 'says', false],
  ['says', 'says', false],
  ['says', 'says', true],
  ['says', 'changes', false],
  ['says', 'changes', false],
  ['says', 'ends', true],
];

export function crossed(attribute, random) {
  const any = (items) => items[Math.floor(random() * items.length)];
  const pairOf = (first, second, oneValue, relation, oneSubject) => {
    const [before, after] = [any(attribute[first]), any(attribute[second])];
    if (!relation || !before) return [];
    const [[value, other], [subject, neighbour]] = [shuffled(attribute.values, random), shuffled(attribute.of, random)];
    const earlier = before.split('[]').join(subject);
    const later = after.split('[]').join(oneSubject ? subject : neighbour);
    const start = earlier.indexOf('{}');
    const outdated = /replaces|amends/.test(relation) ? { start, end: start + value.length } : undefined;
    const filled = (wording, words) => wording.split('{}').join(words);
    return { earlier: filled(earlier, value), later: filled(later, oneValue ? value : other), relation, outdated };
  };
  return [
    ...CROSSINGS.flatMap(([first, second, oneValue, one, many]) =>
      pairOf(first, second, oneValue, attribute.single ? one : many, true),
    ),
    ...(attribute.of.length > 1 ? APART : []).flatMap((lines) => pairOf(...lines, 'both', false)),
  ];
}
