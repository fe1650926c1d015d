import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findPredecessor, readSentence, relate } from '#libs/language/claims/index.js';
import { tag } from '#libs/language/grammar/index.js';

const SAID = { at: new Date('2031-03-05T10:00+08:00'), timezone: 'Asia/Shanghai' };
const read = (text, speaker?) => readSentence(text, { ...SAID, speaker });
const stored = (text, speaker?) => JSON.parse(JSON.stringify(read(text, speaker)));
const relation = (a, b, similarity: number | null = null) => relate(a, b, { similarity, duplicateAbove: 0.95 });
const pairs = readFileSync('bench/extraction/pairs.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

describe('tag', () => {
  test('keeps technical names whole and splits contractions', () => {
    expect(tag("I don't use Node.js 18.2 or /var/log").map((token) => token.lemma)).toEqual([
      'i',
      'do',
      'not',
      'use',
      'node.js',
      '18.2',
      'or',
      '/var/log',
    ]);
  });

  test('tags mixed text, and folds traditional characters', () => {
    const tokens = tag('我們住在蘇州，用pnpm');
    expect(tokens.find((token) => token.text === '蘇州')).toMatchObject({ lemma: '苏州', pos: 'PROPN', index: 4 });
    expect(tokens.at(-1)).toMatchObject({ text: 'pnpm', unknown: true });
  });
});

describe('readSentence', () => {
  test.each([
    ['I live in Wisteria Lane.', 'user', 'home', ['Wisteria Lane']],
    ['用户住在蘇州', 'user', 'home', ['蘇州']],
    ['My sister works at Halden', 'sister', 'employer', ['Halden']],
    ['the export timeout is 45 seconds', 'export timeout', 'timeout', ['45 seconds']],
    ['我们的消息队列统一用 RocketMQ', 'team', 'queue', ['RocketMQ']],
    ["I'm allergic to peanuts", 'user', 'allergic', ['peanuts']],
  ])('finds the parts of %s', (text, subject, attribute, values) => {
    expect(read(text)).toMatchObject({ content: text, claim: { subject, attribute, values } });
  });

  test.each([
    ["I'm allergic to peanuts", 'fact', true, true],
    ['我对头孢过敏', 'fact', true, true],
    ['以后回答都简短一点', 'preference', true, true],
    ['call me Teo', 'preference', true, true],
    ['I prefer window seats', 'preference', true, false],
    ['我住在苏州', 'fact', true, false],
    ['We use pnpm', 'convention', false, false],
    ['Response time must stay under 200ms', 'convention', false, false],
    ['消息队列定了 RocketMQ', 'decision', false, false],
    ['The search service uses blind indexes', 'fact', false, false],
  ])('classes %s', (text, type, personal, profile) => {
    expect(read(text)).toMatchObject({ type, personal, profile });
  });

  test.each([
    ['我下周二去西安出差', '2031-03-11T00:00+08:00', true],
    ['dentist tomorrow at 3pm', '2031-03-06T15:00+08:00', false],
    ['明天体检（2031-02-11 15:00）', '2031-02-11T15:00+08:00', false],
    ['I ran 5 km yesterday', '2031-03-04T00:00+08:00', true],
    ['the review moved from March 10 to March 14', '2031-03-14T00:00+08:00', true],
  ])('dates %s', (text, start, allDay) => {
    expect(read(text)).toMatchObject({ type: 'event', event: { start: new Date(start).toISOString(), allDay } });
  });

  test.each([
    'standup is at 9:30',
    'choir every Thursday evening',
    '我妈生日是六月四号',
    '我每周五晚上练太极',
    'I moved to Leeds last week',
    'the timeout is 45 seconds',
    'the worker gets half an hour from now on',
    "tomorrow's dentist is cancelled",
  ])('finds no event time in %s', (text) => {
    expect(read(text).event).toBeNull();
  });

  test('reads any text, and gives it a key', () => {
    const pieces = [
      ...new Set(pairs.flatMap(({ a }) => tag(a).map((token) => token.text))),
      ' ',
      '\ud83d',
      '𠮷',
      '__proto__',
      'constructor',
      'ｇｅｎ',
      '㍿',
    ];
    const soup = fc
      .tuple(fc.array(fc.constantFrom(...pieces), { maxLength: 20 }), fc.constantFrom('', ' '))
      .map(([words, gap]) => words.join(gap));
    fc.assert(
      fc.property(fc.oneof(soup, fc.string({ unit: 'binary', maxLength: 500 })), (text) => {
        const { content, claim } = read(text);
        expect(content).toBe(text);
        expect(claim.keys.length).toBeGreaterThan(0);
        for (const key of claim.keys) expect(key.isWellFormed()).toBe(true);
      }),
      { numRuns: 500 },
    );
  });
});

describe('relate', () => {
  const CASES = {
    conflict: [
      ['我住在合肥。', '终于搬完家了，以后就定居苏州啦。'],
      ['以后就定居苏州啦', '搬回合肥了'],
      ['The user lives in Ghent', 'I moved to Leeds last week'],
      ['I love jazz', "I can't stand jazz any more"],
      ['the export timeout is 45 seconds', 'the export timeout is 75 seconds'],
      ['standup is at 9:30', 'standup moved to 10'],
      ['my locker is called Heron', 'my locker is called Crane'],
      ['We use Jenkins', 'we switched from Jenkins to Shipit'],
      ['我们用 yarn', 'yarn 不用了，改用 pnpm'],
      ['I drive a Subaru Outback', 'sold the car'],
      ['I work at Halden', 'I quit my job'],
      ['I prefer tea over coffee', 'I prefer coffee over tea'],
      ['下周二去看牙', '看牙改到下周五了'],
      ['flying to Oslo next Monday', 'the Oslo trip is cancelled'],
      ['我对花粉过敏', '我对花粉不过敏了'],
      ['我對海鮮過敏', '我對海鮮已經不過敏了'],
      ['我对花粉过敏', '我对花粉和芒果都不过敏了'],
      ["I'm allergic to pollen", "I'm no longer allergic to pollen"],
      ['always use pnpm', 'we switched from pnpm to bun'],
      ['always use pnpm', 'we switched to bun'],
      ['I like tea', "I don't like tea or coffee"],
      ['always use axios', 'we moved from axios to fetch'],
      ['I live in London', 'I moved from London to Leeds'],
      ['I moved from London to Leeds', 'I moved to York'],
      ['I work in finance', 'I work in marketing'],
      ['我从事金融行业', '我在教育行业工作'],
      ['I use Vim', "I'm currently using Helix"],
      ['我在腾讯工作', '我最近在字节工作'],
    ],
    same: [
      ['I take my tea without sugar', 'no sugar in my tea, ever'],
      ['我住在合肥。', '搬回合肥了'],
      ['The user lives in Ghent', 'I live in Ghent'],
      ['the timeout is 60 seconds', 'timeout is 1 minute'],
      ['我们统一用 pnpm', '我們都用 pnpm'],
    ],
    unrelated: [
      ["I'm a data engineer at Brightwater", "I'm also the fire warden there"],
      ['我对头孢过敏', '我对花粉过敏'],
      ['Billing runs on port 8081', 'Search runs on port 8082'],
      ['the billing port is 8081', 'the port is 9000 now'],
      ['staging timeout is 30s', 'production timeout is now 60s'],
      ['I like navy blue colour schemes', 'I like dark grey colour schemes'],
      ["I'm allergic to peanuts", 'I stopped eating peanuts'],
      ['I quit coffee', 'I love coffee cake'],
      ['I live in Lisbon', 'I live in Portugal'],
      ['I live in Suzhou', '我住在苏州'],
      ["I'm left-handed, I live in Ghent and I play the oboe", 'I moved to Leeds'],
      ['I live in Ghent', "I'm moving to Leeds next month"],
      ['Billing calls search', 'Search calls billing'],
      ['I have 2 cats and 3 dogs', 'I have 3 cats and 2 dogs'],
      ['I like Python', 'I use Python'],
      ['dentist next Tuesday', 'dentist next Friday'],
      ['I work at Halden', 'the workers now handle 16 jobs at once'],
      ['I have physio every Tuesday', "they moved our reading group, it's Tuesdays from now on"],
      ['我住在洛阳', '我住在宿舍'],
      ['I work at Halden', 'I joined Strava'],
      ['Audit logs are kept for 400 days', 'log retention is 90 days now'],
      ['I drive a Jetta', 'I park the car at Mill Lane now'],
      ['I live in Ghent', 'we relocated prod, it sits in ca-central-1 permanently'],
      ['My cat is named Fennel', 'I board the cat at Purrington now'],
      ['Call me Bex', 'someone else does the yard now, his name is Bram'],
      ['我对猫毛过敏', '我对狗毛不过敏了'],
      ['我对花生过敏', '我对花生油不过敏了'],
      ['我对花粉过敏', '我不过敏了'],
      ['我对花粉过敏', '我对花粉不太过敏了'],
      ['我对头孢、花粉和芒果过敏', '我对花粉不过敏了'],
      ["I'm allergic to pollen, cats and peanuts", "I'm no longer allergic to pollen"],
      ["I'm allergic to tree nuts", "I'm no longer allergic to tree pollen or mango"],
      ['I speak French and German', 'I no longer speak German'],
      ['I like pnpm', 'we switched from pnpm to bun'],
      ['always use pnpm', 'the docs site switched from pnpm to bun'],
      ['I use zsh', 'we switched from beef to fish'],
      ['I grew up in London', 'I moved from London to Leeds'],
      ['I work in finance', 'I work in London'],
      ['I work in finance', 'I work in a bank'],
      ['I work in healthcare', 'I work in sales'],
      ['我在金融行业工作', '我在腾讯工作'],
      ['我在腾讯工作', '我最近在找工作'],
      ['I live in Leeds', 'I moved from Paris to London as a child'],
      ['I live in Leeds', 'I moved from the London office to the remote team'],
      ['I live in Leeds', 'I moved from London to York in 2010'],
      ['I live in Leeds', 'I moved to York ten years ago'],
      ['我住在杭州', '我十年前搬到了成都'],
      ['我住在杭州', '我2010年搬到了成都'],
      ['I live in Leeds', 'it moved from London to Paris'],
      ['I work in finance', 'I want to work in gaming'],
      ['I work in finance', 'I work in banking'],
      ['我在互联网行业工作', '我从事游戏行业'],
      ['I like fish', "I don't like fish and chips"],
      ['I drink gin', 'I quit gin and tonic'],
      ['I use VS Code', 'we switched to cursor pagination'],
      ['we use Redis', 'we moved sessions from Redis to memory'],
    ],
  };
  for (const [expected, cases] of Object.entries(CASES)) {
    test.each(cases)(`${expected}: %s / %s`, (a, b) => {
      expect(relation(stored(a), stored(b))).toBe(expected);
    });
  }

  test.each([
    (n) => `Service ${n} runs on port ${8000 + n}`,
    (n) => `Note ${n} about the garden`,
    (n) => `Garden note number ${n}`,
    (n) => `memory ${n}`,
    (n) => `Fact ${n}: the gate code is ${n * 7}`,
    (n) => `I visited shop ${n}`,
    (n) => `The user likes dish ${n}`,
    (n) => `svc-${n} is deployed on host-${n}`,
    (n) => `服务${n}的端口是${8000 + n}`,
    (n) => `第${n}条笔记提到紫藤巷`,
    (n) => `紫藤巷的记录 ${n}`,
    (n) => `The ${['basil', 'fennel', 'sage', 'mint'][n % 4]} in the garden needs watering on dry summer evenings`,
  ])('keeps templated sentences apart, however near their vectors: %#', (template) => {
    const readings = [1, 2, 15, 1204].map((n) => read(template(n)));
    for (const [at, a] of readings.entries()) {
      for (const b of readings.slice(at + 1))
        expect(relation(a, b, 0.99), `${a.content} / ${b.content}`).toBe('unrelated');
    }
  });

  test('keeps speakers apart, except on what they share', () => {
    expect(relation(read('I live in Ghent', 'Ana'), read('I live in Leeds', 'Ben'))).toBe('unrelated');
    expect(relation(read('I live in Ghent', 'Ana'), read('I live in Ghent', 'Ben'))).toBe('unrelated');
    expect(relation(read('I live in Ghent', 'Ana'), read('I moved to Leeds', 'Ana'))).toBe('conflict');
    expect(relation(read('standup is at 9:30', 'Ana'), read('standup moved to 10', 'Ben'))).toBe('conflict');
  });

  test('compares long notes only by their wording', () => {
    const note = (end) => `I live in Ghent. ${'The garden needs water. '.repeat(30)}${end}`;
    expect(relation(read(note('A')), read(note('A')))).toBe('same');
    expect(relation(read(note('A')), read(note('B')), 0.99)).toBe('unrelated');
    expect(relation(read(note('A')), read('I moved to Leeds'))).toBe('unrelated');
  });

  const judged = pairs.map((pair) => {
    const [a, b] = [stored(pair.a), stored(pair.b)];
    const firm = relation(a, b, pair.similarity);
    const inferred = firm === 'unrelated' && findPredecessor(b, [{ reading: a }]);
    return { ...pair, readings: [a, b], firm, found: inferred ? 'conflict' : firm };
  });

  // The rules were developed on these pairs, so the floors guard against regressions and estimate nothing.
  test.each([
    ['conflict', 0.9],
    ['same', 0.9],
    ['unrelated', 0.98],
  ])('holds its score on the model-labelled %s pairs', (expected, floor) => {
    const rows = judged.filter((pair) => pair.relation === expected);
    expect(rows.filter((pair) => pair.found === expected).length / rows.length).toBeGreaterThanOrEqual(floor);
  });

  test('related claims share a key', () => {
    const apart = judged.filter(
      ({ firm, readings: [a, b] }) => firm !== 'unrelated' && !a.claim.keys.some((key) => b.claim.keys.includes(key)),
    );
    expect(apart.map(({ a, b }) => [a, b])).toEqual([]);
  });

  test('is symmetric', () => {
    const reading = fc.constantFrom(...judged.flatMap((pair) => pair.readings));
    const pair = fc.oneof(fc.tuple(reading, reading), fc.constantFrom(...judged.map(({ readings }) => readings)));
    fc.assert(
      fc.property(
        pair,
        fc.constantFrom(null, 0.2, 0.7, 0.85, 0.99),
        ([a, b], similarity) => relation(a, b, similarity) === relation(b, a, similarity),
      ),
      { numRuns: 3000 },
    );
  });
});
