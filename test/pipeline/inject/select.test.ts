import { describe, expect, it } from 'vitest';
import type { MemoryRecord } from '#libs/memory/index.js';
import { fill } from '#libs/pipeline/inject/budget.js';
import { withoutDenials } from '#libs/pipeline/inject/denials.js';
import type { Item } from '#libs/pipeline/inject/render.js';
import { relevantResults } from '#libs/pipeline/inject/select.js';
import { sectionsOf } from '#libs/pipeline/inject/sections.js';
import { shorten } from '#libs/pipeline/inject/shorten.js';
import { NOW, ranked, type Turn } from '../recall/ranking.js';

function quoted(query: string, turns: Turn[], items?: number): number {
  const { results, asked } = ranked(query, turns, items);
  return relevantResults(results, asked, 0.3).length;
}

describe('talk in a context', () => {
  it.each<[string, string, Turn, number]>([
    ['shares the subject', 'when does the kiln fire?', { content: 'The kiln fires at six', similarity: 0.7 }, 1],
    ['shares the subject, with no vector', 'when does the kiln fire?', { content: 'The kiln fires at six' }, 1],
    ['is close in meaning', 'pottery oven', { content: 'The kiln fires at six', similarity: 0.6 }, 1],
    [
      'shares one word by chance',
      'fix the segfault in the linker step',
      { content: 'One step at a time', similarity: 0.1 },
      0,
    ],
    ['holds a rare name that the model misses', 'pg_repack', { content: 'Run pg_repack nightly', similarity: 0.1 }, 1],
    ['shares one long Chinese word', '大白话解释量子纠缠', { content: '大白话讲保险', similarity: 0.4 }, 0],
    ['shares words and a little meaning', 'kiln glaze cone chart', { content: 'kiln glaze', similarity: 0.1 }, 1],
    [
      "does the same, in an assistant's answer",
      'kiln glaze cone chart',
      { content: 'kiln glaze', similarity: 0.1, role: 'assistant' },
      0,
    ],
    ['repeats small talk', 'ok, go ahead', { content: 'ok, go ahead', similarity: 1 }, 0],
  ])('that %s', (_, query, turn, count) => expect(quoted(query, [turn])).toBe(count));

  it.each([
    ['I have no record of lisinopril.', true],
    ["Don't take ibuprofen with lisinopril.", false],
  ])('from the assistant, "%s", is outdated by a later memory: %s', (content, outdated) => {
    const memory = { content: 'I take lisinopril every morning', lastSeenAt: NOW } as MemoryRecord;
    const turn = { content, saidAt: new Date(0) };
    expect(withoutDenials(turn, [memory], new Set()) === '').toBe(outdated);
  });

  it('needs a closer match among more items', () => {
    const turn = { content: 'The kiln fires at six', similarity: 0.48 };
    expect([10, 50_000].map((items) => quoted('pottery oven', [turn], items))).toEqual([1, 0]);
  });
});

describe('filling the budget', () => {
  const padding = (count: number) => 'Nothing much happened that day. '.repeat(count);
  const queryTerms = new Map([['kiln', { weight: 5 }]]);

  it('reduces a long text to the match and the sentence after it', () => {
    const text = `${padding(40)}The kiln? It is in the shed. ${padding(40)}`;
    expect(shorten(text, queryTerms, 14).trim()).toBe('… The kiln? It is in the shed.  …');
  });

  it('puts the best memory ahead of talk, and others only if they match nearly as well', () => {
    const { results } = ranked('kiln', [{ content: 'kiln' }]);
    const memory = (id: string, match: number) => ({
      source: 'memory' as const,
      record: { id, content: id, type: 'fact', confidence: 1, lastSeenAt: NOW, linked: [] as string[] } as MemoryRecord,
      factors: { match },
    });
    const relevant = [...results, memory('best', 0.2), memory('weak', 0.2), memory('close', 0.9)];
    const material = {
      working: [],
      profile: [],
      reminded: [],
      toDos: [],
      asksForToDos: false,
      relevant,
      linked: [],
      yielded: [],
    };
    const items = sectionsOf(material, { timezone: 'UTC', now: NOW }).at(-1)!.groups.flat();
    expect([...new Set(items.map(({ id }) => id))]).toEqual(['best', 'close', '0', 'weak']);
  });

  it('gives the first quotes more room than the rest, and shows memories before them', () => {
    const quotes = [1, 2, 3].map((id): Item => ({
      source: 'message',
      id: `q${id}`,
      kind: 'quote',
      labels: {},
      text: `Kiln ${id}. ${padding(60)}`,
    }));
    const memory: Item = { source: 'memory', id: 'm', kind: 'fact', labels: {}, text: 'The kiln is electric' };
    const layout = { budget: 800, mostItems: 16, itemTokens: 200, format: 'xml' as const, preamble: '', queryTerms };
    const { items, context } = fill([{ groups: [...quotes, memory].map((item) => [item]) }], layout);

    expect(items.map((item) => item.id)).toEqual(['m', 'q1', 'q2', 'q3']);
    const [, second, third] = context.split('\n').filter((line) => line.startsWith('<quote'));
    expect(third!.length * 2).toBeLessThan(second!.length);
  });
});
