import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packageFile } from '#libs/platform/package.js';
import { type Compared, decide, type PairScores, relate } from '#libs/understanding/local/relate.js';
import { useReader } from '../support/reader.js';
import { known, readingOf, SAID_AT } from './turns.js';

const said = (content: string, rest: Partial<Compared> = {}): Compared => ({
  reading: readingOf(content, { subject: 'user' }),
  saidAt: SAID_AT,
  foreign: false,
  mayCarryOver: true,
  ...rest,
});

describe('the three outcomes', () => {
  const OLD = 'I take 20 mg of ramipril at night';
  const scored = (chances: Partial<PairScores['chances']>, rest = {}): PairScores[] => [
    {
      known: known(OLD, { subject: 'user', ...rest }),
      chances: { both: 0, same: 0, replaces: 0, amends: 0, forgets: 0, ...chances },
      outdated: { start: 7, end: 12 },
    },
  ];
  const NEW = said('my ramipril is 40 mg now');
  const sureness = (...given: [Compared, PairScores[]]) => decide(...given, 0.95).changes.map(({ sure }) => sure);

  test('a sure change replaces, a doubtful one links, and an unlikely one does neither', () => {
    expect([0.99, 0.5, 0.02].map((replaces) => sureness(NEW, scored({ replaces })))).toEqual([[true], [false], []]);
  });

  test('a change of one detail carries the rest over, or only links if its words are fixed', () => {
    expect(decide(NEW, scored({ amends: 0.99 }), 0.95)).toEqual({
      content: 'my ramipril is 40 mg now (otherwise as before: I take … of ramipril at night)',
      repeats: null,
      changes: [{ id: OLD, sure: true, outdated: '20 mg' }],
    });
    expect(sureness({ ...NEW, mayCarryOver: false }, scored({ amends: 0.99 }))).toEqual([false]);
  });

  test('nothing is retired by an untrained language, a fact of someone else or a plan', () => {
    const event = { start: '2031-04-01T00:00:00Z', end: null, allDay: true };
    expect(sureness({ ...NEW, foreign: true }, scored({ replaces: 1 }))).not.toContain(true);
    expect(sureness({ ...NEW, ofSomeoneElse: true }, scored({ replaces: 1 }))).not.toContain(true);
    expect(sureness({ ...NEW, reading: { ...NEW.reading, event } }, scored({ replaces: 1 }))).not.toContain(true);
  });

  test('a new figure or a denial is never taken for a repeat', () => {
    const repeats = (content: string) => decide(said(content), scored({ same: 1 }), 0.95).repeats;
    expect(['I take ramipril, 20 mg', 'I take 40 mg of ramipril', "I don't take ramipril"].map(repeats)).toEqual([
      OLD,
      null,
      null,
    ]);
  });

  test('with no word in common and no vector, only near certainty replaces', () => {
    const outcomes = [0.9, 0.99].map((replaces) => sureness(said('switched to losartan 50'), scored({ replaces })));
    expect(outcomes).toEqual([[false], [true]]);
  });
});

describe('with the model', () => {
  const reader = useReader();

  test("one speaker's words leave another's alone, and a long note is no claim", async () => {
    const moved = said('Ben: I moved to Leeds', { reading: readingOf('Ben: I moved to Leeds', { speaker: 'Ben' }) });
    const homes = ['Ana', 'Ben'].map((speaker) => known(`${speaker}: I live in Ghent`, { speaker }));
    const unread = known('Cleo: I live in Ghent');
    const note = known(`I live in Ghent. ${'The garden needs water. '.repeat(30)}`, { speaker: 'Ben' });
    expect((await relate(reader(), moved, [...homes, unread, note], 0.95)).changes).toMatchObject([
      { id: homes[1]!.id },
    ]);
  });

  test('holds its floors on the model-labelled pairs', async () => {
    const lines = readFileSync(packageFile('bench/extraction/pairs.jsonl'), 'utf8').trim().split('\n');
    const outcomes: Record<string, string[]> = { conflict: [], same: [], unrelated: [] };
    for (const { relation, a, b } of lines.map((line) => JSON.parse(line))) {
      const { repeats, changes } = await relate(reader(), said(b), [known(a)], 0.95);
      outcomes[relation]!.push(
        repeats ? 'repeat' : !changes.length ? 'apart' : changes[0]!.sure ? 'retired' : 'linked',
      );
    }
    const share = (relation: string, ...wanted: string[]) =>
      outcomes[relation]!.filter((outcome) => wanted.includes(outcome)).length / outcomes[relation]!.length;
    expect(share('conflict', 'retired')).toBeGreaterThan(0.8);
    expect(share('conflict', 'retired', 'linked')).toBeGreaterThan(0.92);
    expect(share('same', 'repeat')).toBeGreaterThan(0.42);
    expect(share('unrelated', 'apart', 'linked')).toBeGreaterThan(0.87);
  });
});
