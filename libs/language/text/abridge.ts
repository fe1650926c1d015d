/** A long text's start and end, which hold what is asked and what is concluded, with the gap marked. */
export function abridge(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const half = Math.floor(longest / 2);
  return `${text.slice(0, half)}\n[${text.length - 2 * half} characters cut]\n${text.slice(-half)}`.toWellFormed();
}

export function clip(text: string, longest: number): string {
  return text.length <= longest ? text : `${text.slice(0, longest - 1).toWellFormed()}…`;
}

/** How many of the leading items fit a budget. The first always does. */
export function countFitting<Item>(items: Item[], sizeOf: (item: Item) => number, budget: number): number {
  let used = 0;
  const over = items.findIndex((item) => (used += sizeOf(item)) > budget);
  return over < 0 ? items.length : Math.max(over, 1);
}
