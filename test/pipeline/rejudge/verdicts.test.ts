import { expect, test } from 'vitest';
import type { Heard } from '#libs/pipeline/reconcile/index.js';
import { type Made, verdictsOn } from '#libs/pipeline/rejudge/verdicts.js';
import { readingOf, SAID_AT } from '../../understanding/turns.js';

const made = (content: string, status = 'active', open = true): Made => ({
  statementId: content,
  messageId: 'm',
  memory: { id: content, content, tier: 'long', seenCount: 1, profile: false, status },
  replaced: [],
  open,
});

const heard = (content: string, rest: Partial<Heard> = {}): Heard => ({
  statementId: 'new',
  reading: readingOf(content, { subject: content.includes(':') ? 'other' : 'user' }),
  confidence: 0.85,
  requested: false,
  standing: true,
  project: null,
  source: { origin: 'rules', assistant: 'chat', messageId: 'm', saidAt: SAID_AT, timezone: 'UTC' },
  comparison: { repeats: null, changes: [], upTo: null },
  ...rest,
});

function verdicts(old: Made[], again: Heard) {
  const { unkept, added } = verdictsOn(old, [again], new Set(['m']), SAID_AT);
  return { unkept, added: added.map(({ reading }) => reading.content) };
}

test('an update that is long-term only through what it replaced is upheld', () => {
  const comparison = { repeats: null, changes: [{ id: 'Denver', sure: true, outdated: null }], upTo: null };
  const moved = 'I moved to Austin';
  expect(verdicts([made(moved)], heard(moved, { standing: false, comparison })).unkept).toEqual([]);
  expect(verdicts([made(moved)], heard(moved, { standing: false })).unkept).toEqual([moved]);
});

test('a fact gets its subject although another memory of its message has ended', () => {
  const old = [made('shes diabetic'), made('dinner at the harbour on Friday', 'expired', false)];
  expect(verdicts(old, heard('my mother: shes diabetic'))).toEqual({
    unkept: ['shes diabetic'],
    added: ['my mother: shes diabetic'],
  });
});

test('what a person turned down does not come back in other words', () => {
  expect(verdicts([made('shes diabetic', 'rejected', false)], heard('my mother: shes diabetic')).added).toEqual([]);
});
