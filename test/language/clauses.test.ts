import { describe, expect, it } from 'vitest';
import {
  answerTo,
  askedToKeep,
  isQuestion,
  passages,
  proposalIn,
  repairSpeech,
  settingIn,
  source,
  splitClauses,
  splitSentences,
  trim,
  withoutOldValue,
  wording,
} from '#libs/language/clauses/index.js';

describe('wording', () => {
  it('folds unit for unit, whatever the script', () => {
    const text = 'Ｗe…我們用 ﬁsh，İ 😀 對吧';
    const { folded } = wording(text);
    expect(folded).toHaveLength(text.length);
    expect(folded.indexOf('我们')).toBe(text.indexOf('我們'));
    expect(folded.indexOf('对吧')).toBe(text.indexOf('對吧'));
  });

  it('finds the exact words behind a repaired sentence', () => {
    const turn = 'um i take uh the tram';
    expect(source(turn, repairSpeech(wording(turn)))).toBe('i take uh the tram');
  });
});

describe('splitting', () => {
  it.each([
    ['Dr. Osei moved us to v2.1. It works!', ['Dr. Osei moved us to v2.1', 'It works']],
    ['I row, I ski and I play chess', ['I row', 'I ski', 'and I play chess']],
    ['I like salt and vinegar', ['I like salt and vinegar']],
    ['the cap is 12,000 rows (soft, not hard)', ['the cap is 12,000 rows (soft, not hard)']],
    ["we drive a volvo what's the tyre pressure", ['we drive a volvo', "what's the tyre pressure"]],
    ["I don't know what is wrong", ["I don't know what is wrong"]],
    ['Our terrier Moss dug up the lawn', ['Our terrier Moss', 'dug up the lawn']],
    ['My son Idris wants a bedtime story', ['My son Idris', 'wants a bedtime story']],
    ['My son Idris moved to Perth', ['My son Idris moved to Perth']],
    ['my son really wants a bike', ['my son really wants a bike']],
    ['The shop, which opened in May, is in Hove', ['The shop, which opened in May, is in Hove']],
    ["turn it up i'm hard of hearing", ['turn it up', "i'm hard of hearing"]],
    ['play that song i live for you', ['play that song i live for you']],
    ['My son Idris plays chess', ['My son Idris plays chess']],
    ['我对虾过敏这个能吃吗', ['我对虾过敏', '这个能吃吗']],
    ['我住淡水啦幫我查天氣', ['我住淡水啦', '幫我查天氣']],
  ])('%s', (text, clauses) => {
    const found = splitSentences(wording(text)).flatMap(splitClauses);
    expect(found.map((clause) => trim(clause).text)).toEqual(clauses);
    expect(found.map((clause) => clause.text).join('')).toBe(text);
  });
});

describe('speech', () => {
  it.each([
    ['i take it with uh with lemon', 'i take it with lemon'],
    ['rehearsal is every monday no sorry every friday', 'rehearsal is every friday'],
    ['the exam is on june tenth no wait eleventh', 'the exam is on june eleventh'],
    ['my car is blue no sorry green', 'my car is green'],
    ['i have no idea', 'i have no idea'],
    ['i live i live in Walla Walla now', 'i live in Walla Walla now'],
    ['my flat is one one two', 'my flat is one one two'],
    ['we allow 3 retries and no 4xx retries', 'we allow 3 retries and no 4xx retries'],
    ['我每周一啊不对每周三游泳', '我每周三游泳'],
    ['我五月八号不对五月九号出发', '我五月九号出发'],
    ['嗯我住在那个望江路', '我住在望江路'],
    ['这个接口不对外开放', '这个接口不对外开放'],
    ['那个服务很旧，别动它', '那个服务很旧，别动它'],
  ])('%s', (said, meant) => expect(repairSpeech(wording(said)).text).toBe(meant));
});

describe('questions', () => {
  it.each([
    ['how do i undo this', true],
    ['when i say go, start the timer', false],
    ['do not use semicolons', false],
    ['这个能不能退', true],
    ['我什么都吃', false],
    ['我写了十几年代码', false],
  ])('%s', (text, asks) => expect(isQuestion(wording(text).folded, false)).toBe(asks));
});

describe('pasted text', () => {
  it.each([
    ['we use Go\n```\nI prefer tabs\n```\nthanks', ['we use Go', 'thanks']],
    ['see:\n2031-01-02 10:00:00 WARN always retry\nwe use Go', ['see:', 'we use Go']],
    ['Here is the email:\nI live in Oslo.\nI have two sons.', ['Here is the email:']],
    ['Remember these:\nI live in Oslo.', ['Remember these:', 'I live in Oslo.']],
    ['> I never test\nI do', ['I do']],
    [`we use Go\n${'I like tea. '.repeat(500)}`, ['we use Go']],
  ])('case %#', (turn, own) => {
    expect(passages(turn).flatMap(({ text, pasted }) => (pasted ? [] : text.trim()))).toEqual(own);
  });
});

describe('requests to remember', () => {
  it.each([
    ['Please remember that I row', 'I row'],
    ["I row, don't forget", 'I row'],
    ['幫我記住我不吃牛', '我不吃牛'],
    ['remember when we talked', undefined],
    ["I can't remember it", undefined],
    ['我总是记不住', undefined],
    ["I'll definitely keep that in mind", undefined],
    ['我会记住', undefined],
    ['remember to buy milk', undefined],
  ])('%s', (text, kept) => expect(askedToKeep(wording(text))?.text).toBe(kept));
});

describe('old values', () => {
  it.each([
    ['We moved from Jenkins to Buildkite', 'We moved to Buildkite'],
    ['I switched to Helix from Vim', 'I switched to Helix'],
    ['The limit is 90 now, not 60', 'The limit is 90 now'],
    ['The limit is 90, up from 60', 'The limit is 90'],
    ['I used to live in Hull but now I live in York', 'now I live in York'],
    ['We replaced Redux with Zustand', 'We switched to Zustand'],
    ['超时从 30 秒改成 60 秒了', '超时改成 60 秒了'],
    ['我從台北搬到台中了', '我搬到台中了'],
    ['I work from nine to five', 'I work from nine to five'],
    ['Use tabs instead of spaces', 'Use tabs instead of spaces'],
    ['我从来不改到半夜', '我从来不改到半夜'],
  ])('%s', (said, kept) => expect(withoutOldValue(wording(said))).toBe(kept));
});

describe('replies', () => {
  it.each([
    ['Shall we use Ruff for linting?', 'We use Ruff for linting'],
    ['Are you vegetarian?', 'I am vegetarian'],
    ['你住在苏州吗？', '我住在苏州'],
    ['Tabs or spaces?', null],
    ['You seem like a runner.', null],
  ])('proposal: %s', (said, stated) => expect(proposalIn(wording(said))).toBe(stated));

  it.each([
    ['Where do you live?', 'In Lisbon.', 'I live in Lisbon'],
    ['Which editor do you use?', 'Helix', 'I use Helix'],
    ['你住在哪里？', '苏州', '我住在苏州'],
    ['Where do you live?', 'not telling', null],
    ['What is the error?', 'timeout', null],
  ])('answer: %s %s', (asked, reply, stated) => expect(answerTo(wording(asked), wording(reply))).toBe(stated));
});

describe('settings for now', () => {
  const keyOf = (text: string) => settingIn(wording(text))?.key;

  it.each([
    ['For now use a 30 s timeout', 'set the timeout to 60 seconds for now'],
    ['for now use a batch size of 8', 'keep the batch size at 16 for now'],
    ['暂时把并发数设成 4', '并发数暂时改成 8'],
  ])('a new value keeps the key: %s', (first, second) => {
    expect(keyOf(first)).toBeDefined();
    expect(keyOf(second)).toBe(keyOf(first));
  });

  it.each(["that's all for now", 'use a 30 s timeout', '暂时不用了', '我优先用 pnpm'])('is none: %s', (text) => {
    expect(keyOf(text)).toBeUndefined();
  });
});
