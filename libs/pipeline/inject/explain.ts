import type { Ranked } from '../recall/index.js';
import type { Item } from './render.js';
import type { Material } from './sections.js';

export const REASONS = ['working', 'profile', 'reminder', 'briefing', 'match', 'linked'] as const;

export interface ExplainedItem extends Item {
  reason: (typeof REASONS)[number];
  /** How it scored against the query, if it was among the results. */
  match: Ranked | null;
}

/** Says which of the sections that offered an item came first, since that is the one that it went in with. */
export function explainItem(item: Item, { profile, reminded, relevant, linked }: Material): ExplainedItem {
  // A private copy of a team rule is shown as the rule.
  const isItem = (record: { id: string; externalId?: string; teamRuleId?: string | null; content?: string }) =>
    item.source === 'message'
      ? record.externalId === item.id && record.content === item.text
      : record.id === item.id || record.teamRuleId === item.id;
  const found = relevant.find(({ record }) => isItem(record));
  const match = found && 'score' in found ? (found as Ranked) : null;
  if (item.source === 'working') return { ...item, reason: 'working', match: null };
  if (profile.some(isItem)) return { ...item, reason: 'profile', match };
  if (reminded.some(isItem)) return { ...item, reason: 'reminder', match };
  if (!found && linked.some(isItem)) return { ...item, reason: 'linked', match };
  return { ...item, reason: match ? 'match' : 'briefing', match };
}
