import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readSentence } from '#libs/language/claims/index.js';
import { columnsOf } from '#libs/memory/reading.js';
import { matchReading } from '#libs/pipeline/reconcile/match.js';
import { weigh } from '#libs/pipeline/reconcile/replacements.js';
import { createEmbedder, DEFAULT_EMBEDDING_MODEL } from '#libs/platform/models/index.js';

const day = (date) => new Date(`2031-03-0${date}T10:00Z`);
const read = (text, date) => readSentence(text, { at: day(date), timezone: 'UTC' });
const known = (text, similarity: number | null = null, changes = {}): any => ({
  memory: {
    ...columnsOf(read(text, 1)),
    id: text,
    status: 'active',
    supersededBy: null,
    firstSeenAt: day(1),
    lastSeenAt: day(1),
    ...changes,
  },
  similarity,
});
const retired = (text, related) =>
  matchReading(read(text, 5), related, { duplicateAbove: 0.95, saidAt: day(5) }).rivals.map(({ id }) => id);

const PHARMACY = 'i get my prescriptions at larkmoor pharmacy';
const SWITCHED = 'i switched all my meds get filled over at dunwick drugs now';

describe('an announced change', () => {
  test.each([
    ['we use poetry for python dependencies', 'we use pdm for python dependencies these days'],
    ['我看牙都找祁大夫', '我看牙现在都找鄢大夫了'],
    ['监控用的是 Zabbix', '迁完了，指标告警全归 Prometheus 管，老的那套已经下线'],
    ['家里带孩子的保姆是桂姨', '我们换人了现在看娃的是芳姐'],
  ])('replaces %s, even with no embedder', (old, text) => {
    expect(retired(text, [known('My editor is Kate'), known(old), known('我的车是一辆轩逸')])).toEqual([old]);
  });

  test.each([
    ['I take ramipril every morning', 'I take atorvastatin every morning now'],
    ['我每天早上吃氨氯地平', '我现在每天早上吃阿托伐他汀'],
    ["I'm allergic to cashews", "I'm allergic to sesame now"],
    ['I speak Portuguese', 'I speak Korean now'],
    ['my phone is a Galaxy', 'my phone case is a Spigen now'],
    ['we use Redis for sessions', 'we use Redis for rate limiting now'],
    ['staging uses Postgres 14', 'production is on Postgres 16 now'],
    ['audit logs are kept for 365 days', 'debug logs are kept for 7 days now'],
    ['our cleaner is called dolores', 'the cleaner comes on fridays now'],
    ['my sister gets her prescriptions at larkmoor', SWITCHED],
    [PHARMACY, 'i also get my prescriptions at dunwick now'],
  ])('leaves %s alone after %s, however near', (old, text) => {
    expect(retired(text, [known(old, 0.9)])).toEqual([]);
  });

  test('replaces neither of two memories that fit equally', () => {
    const logs = ['Audit logs are kept for 400 days', 'Info logs are kept for 14 days'].map((text) => known(text, 0.6));
    expect(retired('log retention is 90 days now', logs)).toEqual([]);
  });

  test('replaces what was said before it, though that arrives later', () => {
    const announcement = known('我看牙现在都找鄢大夫了', 0.5, { firstSeenAt: day(6), lastSeenAt: day(6) });
    expect(retired('我看牙都找祁大夫', [announcement])).toEqual([announcement.memory.id]);
  });

  test('leaves what was said after it', () => {
    expect(retired(SWITCHED, [known(PHARMACY, 0.5, { firstSeenAt: day(6), lastSeenAt: day(6) })])).toEqual([]);
  });

  test("takes on its predecessor's earlier versions", () => {
    const first = known('my pharmacy is wellbrook', 0.5, { status: 'superseded', supersededBy: PHARMACY });
    expect(retired(SWITCHED, [first, known(PHARMACY, 0.5)])).toEqual([PHARMACY, first.memory.id]);
  });

  test('replaces nothing more when it is said again', () => {
    expect(retired(SWITCHED, [known(SWITCHED, 1), known(PHARMACY, 0.5)])).toEqual([]);
  });
});

describe('with the tagger', () => {
  let embedder;
  beforeAll(() => {
    embedder = createEmbedder({ model: DEFAULT_EMBEDDING_MODEL, log: pino({ level: 'silent' }) });
    return embedder.whenReady();
  });
  afterAll(() => embedder.close());

  async function replaces(old, text) {
    const weighed = await weigh(read(text, 5), [{ reading: read(old, 1), similarity: null }], embedder.tagger);
    return (
      matchReading(read(text, 5), [known(old)], { duplicateAbove: 0.95, saidAt: day(5), weighed }).rivals.length > 0
    );
  }

  test.each([
    [PHARMACY, SWITCHED, true],
    ['we record screencasts with loom', 'we record screencasts with tella from now on', true],
    ['Our wiki is on Confluence', 'all the team docs live in Outline from now on', true],
    ['我的车是一辆轩逸', '车换了，现在开的是一台海豹', true],
    ['I use an iPhone', 'She switched to Android', false],
    ['I drive a Corsa', 'I park the car on Elm Road now', false],
    ['the billing service listens on port 7001', 'the billing service is owned by Femi now', false],
    ['周会在三楼会议室开', '周会改成每次四十分钟了', false],
  ])('%s, then %s: replaced is %s', async (old, text, expected) => {
    expect(await replaces(old, text)).toBe(expected);
  });

  test.each([
    ['我最近在学习摄影', '我最近在学习做饭'],
    ['我最近在研究Rust', '我最近在研究Kubernetes'],
    ['我最近在忙毕业论文', '我最近在忙搬家'],
    ['我最近在准备考研', '我最近在装修房子'],
    ["I'm currently writing a novel", "I'm currently writing my thesis"],
  ])('one current pursuit does not end another: %s, %s', async (old, text) => {
    expect(await replaces(old, text)).toBe(false);
    expect(retired(text, [known(old)])).toEqual([]);
  });

  test('goes by the words for a memory that was stored after the weighing', () => {
    const matching = { duplicateAbove: 0.95, saidAt: day(5), weighed: new Map() };
    const related = [known('我看牙都找祁大夫')];
    expect(matchReading(read('我看牙现在都找鄢大夫了', 5), related, matching).rivals).toHaveLength(1);
  });
});
