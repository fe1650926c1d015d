// Decides what a second judgement of some messages means for what the first one made of them.
import { terms } from '#libs/language/text/index.js';
import type { Memory } from '#libs/platform/database/index.js';
import type { Heard } from '../reconcile/index.js';

/** What was once made of a message. */
export interface Made {
  statementId: string;
  messageId: string;
  memory: Pick<Memory, 'id' | 'content' | 'tier' | 'seenCount' | 'profile' | 'status'>;
  /** The ids of the memories that it replaced. */
  replaced: string[];
  /** No person has written, confirmed, corrected, pinned or asked for it. */
  open: boolean;
}

export interface Verdicts {
  /** The ids of the statements that would not be made today. */
  unkept: string[];
  /** What was missed, or was stored in words that do not stand alone. */
  added: Heard[];
}

/** Two extractors cut a sentence a little differently, and that is no reason to store it anew. */
const SHARE_OF_WORDS = 0.75;

/** A subject's name comes first in a memory, so the first word must be there. */
function says({ content, profile }: Made['memory'], { reading }: Heard): boolean {
  const stored = new Set(terms(content));
  const held = terms(reading.content).map((term) => stored.has(term));
  const isMisplaced = reading.subject === 'other' && (profile || !held[0]);
  return !isMisplaced && held.filter(Boolean).length >= SHARE_OF_WORDS * held.length;
}

/** It says the same of the same subject in fuller words, so it replaces what the old wording did. */
function rewords({ reading }: Heard, { memory }: Made): boolean {
  const said = new Set(terms(reading.content));
  return reading.subject !== 'other' && terms(memory.content).every((term) => said.has(term));
}

/** What a person has ruled on, or what has ended, must not come back in other words. */
function wouldRevive({ reading }: Heard, { open, memory }: Made): boolean {
  const said = new Set(terms(reading.content));
  const held = terms(memory.content).map((term) => said.has(term));
  return !(open && memory.status === 'active') && held.filter(Boolean).length >= held.length / 2;
}

/** A new value lasts as long as the one that it replaces did. */
const lasts = ({ standing, requested, comparison }: Heard) =>
  standing || requested || comparison.changes.some(({ sure }) => sure);

/** `mayYield` holds the messages that may give a new memory. */
export function verdictsOn(made: Made[], heard: Heard[], mayYield: ReadonlySet<string>, now: Date): Verdicts {
  const madeOf = ({ source }: Heard) => made.filter(({ messageId }) => messageId === source.messageId);
  const isUpheld = (old: Made) =>
    heard.some(
      (each) =>
        madeOf(each).includes(old) &&
        says(old.memory, each) &&
        (lasts(each) || old.memory.tier === 'short' || old.memory.seenCount > 1),
    );
  const storedAs = new Map(
    heard.map((each) => [each.statementId, madeOf(each).find(({ memory }) => says(memory, each))?.memory.id]),
  );
  const stored = (id: string) => storedAs.get(id) ?? id;
  const added = heard
    .filter((each) => lasts(each) || (each.reading.event !== null && new Date(each.reading.event.start) > now))
    .filter((each) => !madeOf(each).some((old) => wouldRevive(each, old)))
    .filter(({ statementId, source }) => !storedAs.get(statementId) && mayYield.has(source.messageId!))
    .map((each) => {
      const { repeats, changes, upTo } = each.comparison;
      const reworded = madeOf(each).filter((old) => !isUpheld(old) && rewords(each, old));
      const inherited = reworded.flatMap(({ replaced }) => replaced).map((id) => ({ id, sure: true, outdated: null }));
      const own = changes.map((change) => ({ ...change, id: stored(change.id) }));
      return { ...each, comparison: { repeats: repeats && stored(repeats), changes: [...own, ...inherited], upTo } };
    });
  return { unkept: made.filter((old) => old.open && !isUpheld(old)).map(({ statementId }) => statementId), added };
}
