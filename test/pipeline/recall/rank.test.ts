import { describe, expect, it } from 'vitest';
import { planReads, speakerTerm, type SummaryRecord } from '#libs/memory/index.js';
import { DAY, later } from '#libs/platform/clock.js';
import { FADED, summaryFactors } from '#libs/pipeline/recall/factors.js';
import { readQuestion } from '#libs/pipeline/recall/question.js';
import { DEFAULT_SETTINGS } from '#libs/tenancy/index.js';
import { NOW, ranked, type Turn } from './ranking.js';

const read = (query: string, names: string[] = []) =>
  readQuestion(query, DEFAULT_SETTINGS, { timezone: null, speakers: names.map(speakerTerm) }, NOW);
const subject = (query: string) => [...read(query).terms].flatMap(([term, { role }]) => (role === 'word' ? term : []));

describe('reading a query', () => {
  it.each([
    ['Remind me which ferry I mentioned yesterday', ['ferri']],
    ['what is my name?', ['name']],
    ['Christmas', ['christma']],
    ['who taught the children?', ['teach', 'child']],
    ['上次提到的护照在哪', ['护照']],
  ])('finds the subject of "%s"', (query, expected) => expect(subject(query)).toEqual(expected));

  it.each([
    ["Where does Ada's sister live?", ['Ada Okafor'], 'Where does my sister live?'],
    ['What did Ada tell Will?', ['Will', 'Ada'], 'What did I tell Will?'],
    ['What will Adam bring?', ['Will', 'Ada'], 'What will Adam bring?'],
    ['林晓去了哪里', ['林晓'], '我去了哪里'],
    ['User: my kiln cracked\nAssistant: Oh no.\nIs it old?\nUser: yes', [], 'my kiln cracked\nyes'],
    ['Error: disk full\nHint: free space', [], 'Error: disk full\nHint: free space'],
  ])('gives the model the gist of "%s"', (query, names, gist) => expect(read(query, names).gist).toBe(gist));

  it.each([
    ['Nope, try that again please', true],
    ['hold on, go back', true],
    ['why not?', true],
    ['不行，换一个', true],
    ['我没听明白', true],
    ['who am I?', false],
    ['where do I work?', false],
    ['try the kiln again', false],
    ['why did we stop?', false],
    ['what did I cancel?', false],
    ["what's the next step?", false],
    ['下一步是什么', false],
    ['what do you think?', true],
    ['取消周五的会议', false],
    ['我取消了什么', false],
  ])('takes "%s" for a prompt that only steers: %s', (query, steers) => expect(read(query).smallTalk).toBe(steers));

  it('bounds the terms of a long prompt', () => {
    const prompt = Array.from({ length: 50_000 }, (_, index) => `w${index}`).join(' ');
    expect(read(prompt).terms.size).toBeLessThanOrEqual(200);
  });
});

describe('ranking', () => {
  const daysAgo = (days: number) => later(NOW, -days * DAY);

  // The turn that should win is the older, which a tie would put second.
  it.each<[string, string, Turn, Turn]>([
    [
      'a named speaker',
      'Did Ada fix the kiln?',
      { content: 'Kiln fixed, Bo', name: 'Ada' },
      { content: 'Kiln fixed, Ada', name: 'Bo' },
    ],
    ['a named day', 'kiln on 3 March', { content: 'kiln', saidAt: daysAgo(17) }, { content: 'kiln' }],
    ['the day after a named one', 'kiln on 3 March', { content: 'kiln', saidAt: daysAgo(16) }, { content: 'kiln' }],
    ['the user', 'kiln', { content: 'hot kiln' }, { content: 'kiln', role: 'assistant' }],
    [
      'the assistant, if asked for',
      'the kiln you suggested',
      { content: 'kiln', role: 'assistant' },
      { content: 'hot kiln' },
    ],
    ['a statement', 'kiln', { content: 'kiln.' }, { content: 'kiln?' }],
    ['nearness in meaning', 'kiln', { content: 'kiln', similarity: 0.6 }, { content: 'kiln', similarity: 0.2 }],
  ])('favours %s', (_, query, winner, loser) => {
    expect(ranked(query, [winner, loser]).results.map((each) => each.itemId)).toEqual(['0', '1']);
  });

  it('favours a turn whose reply is near in meaning', () => {
    const turns = [
      { content: 'kiln', sessionId: 'a', position: 1, similarity: 0.2 },
      { content: 'Let it cool.', sessionId: 'a', position: 2, similarity: 0.7 },
      { content: 'kiln', similarity: 0.3 },
    ];
    expect(ranked('kiln', turns).results[0]!.itemId).toBe('0');
  });

  it('finds nothing through one character of a Chinese word, unless that is a word itself', () => {
    expect(ranked('我的护照在哪', [{ content: '照片拍得不错' }]).results).toEqual([]);
    expect(ranked('猫', [{ content: '小猫咪很可爱' }]).results).toHaveLength(1);
  });

  it.each([
    [59, null, 1],
    [90, null, 0.8],
    [150, null, 0.4],
    [400, null, FADED],
    [400, 10, 1],
  ])('weighs a summary of %s days, used %s days ago, at %s', (age, used, factor) => {
    const summary = { saidAt: daysAgo(age), lastUsedAt: used && daysAgo(used) } as SummaryRecord;
    expect(summaryFactors(summary, NOW).age).toBeCloseTo(factor);
  });

  it('reads the rarest terms whole, and of the commonest only what there is room for', () => {
    const counts = [9000, 10, 4000, 7000].map((holders) => ({
      ownerId: 'u1',
      source: 'message' as const,
      term: `t${holders}`,
      holders,
      weight: 1,
    }));
    expect(planReads(counts).map(({ term, take }) => [term, take])).toEqual([
      ['t10', 10],
      ['t4000', 4000],
      ['t7000', 990],
    ]);
  });
});
