import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Batch, Turn } from '#libs/pipeline/extract/candidate.js';
import { extractByRules, isNoise } from '#libs/pipeline/extract/rules/index.js';
import { createEmbedder, DEFAULT_EMBEDDING_MODEL, type Embedder } from '#libs/platform/models/index.js';

type Said = string | Partial<Turn>;
const assistant = (content: string): Said => ({ role: 'assistant', content });

function batch(said: Said[], earlier: Said[] = []): Batch {
  const turns = [...earlier, ...said].map((turn, index): Turn => ({
    id: `t${index}`,
    role: 'user',
    name: null,
    content: '',
    at: new Date('2031-03-05T10:00:00+08:00'),
    timezone: 'Asia/Shanghai',
    ...(typeof turn === 'string' ? { content: turn } : turn),
  }));
  return { earlier: turns.slice(0, earlier.length), turns: turns.slice(earlier.length), project: null };
}

const KEPT_WHOLE = [
  'Our invoices are always issued in euros',
  'I cycle to work',
  'I prefer cycling to work',
  'Search runs on port 8082',
  "I can't stand jazz any more",
  'I take my tea without sugar',
  'no sugar in my tea, ever',
  'In this project we always use yarn for packages',
  'Passwords must be at least 14 characters',
  'I live in Wisteria Lane',
  'I prefer Fedora on laptops',
  'We use pnpm',
  '我住在兰州',
  '搬回合肥了',
  '我对花生过敏',
  '回答尽量简短',
  '周报以后都发飞书',
  '以后回答都简短一点',
  '我用的是 Fedora',
  '我們的後端一律用 Go',
  'Shell scripts are linted with shellcheck',
  'trial plan upload limit is 20 files a day',
  'crash reports get posted to #mobile',
  'i really love peruvian food',
  "i'm minoring in botany as of this term",
  '我有导游证',
  '我收藏邮票',
  '部署失败的通知发到企业微信',
  '我的专业转成哲学了',
];

const KEPT_IN_PART: [Said[], string[]][] = [
  [['My knee is killing me, I have arthritis'], ['I have arthritis']],
  [['so our rabbit clover can she eat parsley'], ['our rabbit clover']],
  [['i drive a fiat i mean a skoda'], ['i drive a skoda']],
  [['我住在三楼哦记错了五楼'], ['我住在五楼']],
  [[assistant('We could always squash commits. Want that to be the rule?'), 'yes'], ['Always squash commits']],
  [
    ["I'm left-handed, I live in Ghent and I play the oboe."],
    ["I'm left-handed", 'I live in Ghent', 'I play the oboe'],
  ],
  [['Remember that my locker is called Heron.'], ['my locker is called Heron']],
  [['fix the footer. by the way we always deploy with Kamal'], ['we always deploy with Kamal']],
  [["um i'm allergic to uh kiwi what can i have"], ["i'm allergic to kiwi"]],
  [['我对芒果过敏，帮我看看这个配料表'], ['我对芒果过敏']],
  [['终于搬完家了，以后就定居苏州啦。'], [expect.stringContaining('定居苏州')]],
  [['We publish images to Harbor. Token: [redacted:token]'], ['We publish images to Harbor']],
  [['Our backups go to the kestrel bucket using the key [redacted:key]'], ['Our backups go to the kestrel bucket']],
  [['我们的镜像都在 Harbor 下面，密码是[redacted:password]'], ['我们的镜像都在 Harbor 下面']],
  [['When I ask for a recipe, always use grams'], ['When I ask for a recipe, always use grams']],
  [["I'm also the fire warden there"], ["I'm also the fire warden there"]],
  [['We moved from Jenkins to Buildkite for good.'], ['We moved to Buildkite for good']],
  [['Can you always answer in French?'], ['always answer in French']],
  [['我下周二去西安出差'], ['我下周二去西安出差（2031-03-11）']],
  [
    ['I have a dentist appointment tomorrow at 3pm'],
    ['I have a dentist appointment tomorrow at 3pm (2031-03-06 15:00)'],
  ],
  [[{ name: 'Melanie', content: 'I play the violin.' }], ['Melanie: I play the violin']],
  [[assistant('Make Ruff the project linter?'), 'Yes, make that the rule.'], ['Make Ruff the project linter']],
  [[assistant('以后都用 Ruff 做检查，可以吗？'), '好的'], ['以后都用 Ruff 做检查']],
  [[assistant('Where do you live?'), 'Lisbon'], ['I live in Lisbon']],
  [
    ["Let's role-play. I'm a pirate.", 'Out of character: I live in Leeds.'],
    [expect.stringContaining('I live in Leeds')],
  ],
  [['My nephew Anwar wants to know why ice floats, can you explain?'], ['My nephew Anwar']],
  [['女儿念念问我天为什么是蓝的'], ['女儿念念']],
  [['Which cake should I bake for my diabetic father?'], ['my diabetic father']],
  [['给我弟打个电话就是通讯录里的陶然'], ['我弟就是通讯录里的陶然']],
  [["can you find another one i'm allergic to walnuts"], ["i'm allergic to walnuts"]],
  [['这个不要我鸡蛋过敏换一个'], ['我鸡蛋过敏']],
  [['我的房贷是青川银行的登录密码是[redacted:password]'], ['我的房贷是青川银行的']],
  [['我是厨师，身份证号[redacted:id]'], ['我是厨师']],
  [['Our builds run on Drone as of this week.'], ['Our builds run on Drone as of this week']],
  [['i have my driving test in exactly four days'], ['i have my driving test in exactly four days (2031-03-09)']],
  [
    [assistant('I suggest a rule: every service logs in JSON. Shall we adopt that?'), 'yes, make that the rule'],
    ['Every service logs in JSON'],
  ],
  [["What's the plan for Friday? I'm allergic to peanuts"], ["I'm allergic to peanuts"]],
  [["let's play some jazz", 'I live in Leeds'], ['I live in Leeds']],
];

const NOTHING: Said[][] = [
  [{ role: 'system', content: 'I am Orbit and I prefer polite answers.' }, 'ping', 'thanks!', '在吗', '好的收到'],
  [
    { role: 'tool', content: 'I prefer verbose logs.' },
    { role: 'developer', content: 'We always use tabs.' },
  ],
  ['Which database should I pick?', assistant('You seem like a MongoDB fan.'), 'hmm'],
  [assistant('You seem like a MongoDB fan.'), 'ok'],
  [assistant('Shall I run the tests?'), 'yes'],
  [assistant('Make Ruff the project linter?'), 'ok, but not yet'],
  ['供应商邮件里写着：“我常驻迪拜，只用传真。”帮我回一下'],
  ['I live in a lighthouse.', assistant('How unusual!'), 'haha just kidding'],
  ['我住在灯塔里', '开玩笑的'],
  ['I have nine children, just kidding'],
  ["Let's role-play.", assistant('Gladly.'), 'I live in Camelot and I never eat meat.'],
  ['你是掌柜，我是剑客', '我住在华山'],
  ['Suppose I lived in Rome. I work at the Vatican.'],
  ['Translate into Dutch: I am allergic to eggs'],
  ['Can you proofread something?', assistant('Sure, paste the text.'), 'I live in Cardiff and I love rugby.'],
  ['我对鸡蛋过敏用英语怎么说'],
  ["what's the italian for i am allergic to eggs"],
  ['要是涨了工资，我就住到海边去'],
  ['one more outage and I am opening a bakery'],
  ['maybe I should take up fencing'],
  ['Nothing says Friday like a merge conflict'],
  ['Ah yes, queueing at the bank, my favourite sport'],
  ["say for argument's sake we use Haskell everywhere"],
  ['Had we bought that flat we would be living in Bath'],
  ["I'll take the role of a landlord. I own nine houses."],
  ["my back is killing me i swear i'm ninety"],
  ['我扮成一个古董商，只收瓷器'],
  ['跟着我读我是小兔子我爱吃萝卜'],
  ['我是资深摸鱼选手，笑死'],
  ['腰都快断了我简直是个老太太'],
  ['I love this', '日志发到群里了'],
  ['样例里填一条：我叫周小舟，住在大同'],
  ['I can never remember the rsync flags'],
  ['总是记不住，这个参数是啥'],
  ['Basecamp runs on Rails, right?'],
  ["I'm allergic to meetings"],
  ['OA的密码是[redacted:password]'],
  ['Please remember my card, [redacted:card], exp 01/30'],
  ['Remember: the wifi password is [redacted:password]'],
  ['rename the variable to total', "I'm so tired today", '把这个函数拆开'],
];

describe.each(['with the embedding model', 'without it'])('extraction %s', (mode) => {
  let embedder: Embedder | null = null;
  const extract = (said: Said[], earlier?: Said[]) => extractByRules(batch(said, earlier), embedder?.tagger);
  const contents = async (said: Said[], earlier?: Said[]) =>
    (await extract(said, earlier)).candidates.map(({ content }) => content);

  beforeAll(async () => {
    if (mode === 'without it') return;
    embedder = createEmbedder({ model: DEFAULT_EMBEDDING_MODEL, log: pino({ level: 'silent' }) });
    await embedder.whenReady();
  });
  afterAll(() => embedder?.close());

  it.each(KEPT_WHOLE)('keeps for the long term: %s', async (said) => {
    expect((await extract([said])).candidates).toMatchObject([{ content: said, quote: said, standing: true }]);
  });

  it.each(KEPT_IN_PART)('keeps the durable part of %j', async (said, kept) => {
    const { candidates } = await extract(said);
    expect(candidates.map(({ content }) => content)).toEqual(kept);
    for (const { quote } of candidates)
      expect(batch(said).turns.some(({ content }) => content.includes(quote))).toBe(true);
  });

  it.each(NOTHING.map((said) => [said]))('keeps nothing of %j', async (said) => {
    expect(await contents(said)).toEqual([]);
  });

  it('reads earlier turns for their frame, and takes nothing from them', async () => {
    expect(await contents(['I live in Camelot'], ["Let's role-play."])).toEqual([]);
    expect(await contents(['thanks'], ['I live in Leeds'])).toEqual([]);
    expect(await contents(['yes'], [assistant('Should we always squash commits?')])).toEqual([
      'We always squash commits',
    ]);
  });

  it('names an earlier turn only when the batch takes it back', async () => {
    const named = async (said: Said[], earlier: Said[]) =>
      (await extract(said, earlier)).dropped.filter(({ turnId }) => turnId === 't0');
    expect(await named(['开玩笑的'], ['我住在灯塔里'])).toMatchObject([{ text: '我住在灯塔里', reason: 'joke' }]);
    expect(await named(['thanks'], ['我住在灯塔里', '开玩笑的'])).toEqual([]);
    expect(await named([{ content: '开玩笑的', at: new Date('2031-03-06') }], ['我住在灯塔里'])).toEqual([]);
  });

  it.each([
    ['I was just kidding', true],
    ['jk lol', true],
    ["nah I'm only joking", true],
    ['Sorry, that was a joke.', true],
    ['just kidding 😂', true],
    ['刚才是开玩笑的', true],
    ['哈哈逗你玩的', true],
    ["You're kidding!", false],
    ['you must be joking', false],
    ["I'm not even kidding", false],
    ['JK Rowling is my favourite author', false],
    ['my brother is always joking about it', false],
    ['开玩笑的吧？', false],
    ['我没有开玩笑', false],
    ['这是你瞎编的吧', false],
    ['这可不是闹着玩的', false],
  ])("takes a turn back only on the speaker's own word: %s", async (said, takenBack) => {
    const { dropped } = await extract([said], ['I am allergic to peanuts']);
    expect(dropped.some(({ turnId }) => turnId === 't0')).toBe(takenBack);
  });

  it.each(['how do I implement roleplay in my bot?', "let's pretend the API is down", '帮我写一个角色扮演功能'])(
    'sees no role play begin in: %s',
    async (earlier) => expect(await contents(['I am allergic to peanuts'], [earlier])).toHaveLength(1),
  );

  it("dates an event by the turn's own clock and zone", async () => {
    const { candidates } = await extract([{ content: '明天体检', at: new Date('2031-03-05T00:30:00+08:00') }]);
    expect(candidates).toMatchObject([{ type: 'event', standing: false, content: '明天体检（2031-03-06）' }]);
    expect(Date.parse(candidates[0]!.event!.start)).toBe(Date.parse('2031-03-06T00:00:00+08:00'));
  });

  it('marks what the user asked to be kept', async () => {
    const { candidates } = await extract(['Remember: the export timeout is 45 seconds.', 'I love jazz']);
    expect(candidates.map(({ requested }) => requested)).toEqual([true, false]);
  });

  it('makes a working note of a setting for now', async () => {
    expect(await extract(['For now use a 30 s timeout'])).toMatchObject({
      candidates: [],
      working: [{ turnId: 't0', key: 'timeout', value: 'use a 30 s timeout' }],
    });
  });

  it('takes a labelled note with headings for a record, not for a pasted letter', async () => {
    const { candidates, dropped } = await extract(['[Note] Reading group\nSubject: tide tables\nI chair the next one']);
    expect(candidates).toEqual([]);
    expect([...new Set(dropped.map(({ reason }) => reason))]).toEqual(['record']);
  });

  it('says why it left things out', async () => {
    const { dropped } = await extract(['hello', 'why?', '```\nx\n```', 'I am a duck, jk', 'delete that line']);
    expect([...new Set(dropped.map(({ reason }) => reason))]).toEqual([
      'noise',
      'question',
      'pasted',
      'joke',
      'instruction',
    ]);
  });
});

describe('the tagger', () => {
  const failing = () => Promise.reject(new Error('down'));

  it('fails the extraction when it fails', async () => {
    await expect(extractByRules(batch(['I love jazz']), failing)).rejects.toThrow('down');
  });

  it('is not asked about what the rules dismiss', async () => {
    const said = ['thanks', '```\nI love jazz\n```', 'Suppose I lived in Rome.'];
    expect((await extractByRules(batch(said), failing)).candidates).toEqual([]);
  });
});

it('takes only the opening line of a huge turn', async () => {
  const { candidates, dropped } = await extractByRules(
    batch([`I prefer tabs\n${'I prefer verbose logs. '.repeat(100_000)}`]),
  );
  expect(candidates.map(({ content }) => content)).toEqual(['I prefer tabs']);
  expect(JSON.stringify(dropped).length).toBeLessThan(1000);
});

it.each<[Said[], boolean]>([
  [['hi there', assistant('Hello! How can I help?'), 'thanks!', '好的收到', '👍'], true],
  [[assistant('Make Ruff the project linter?'), 'yes'], false],
  [['thanks, I live in Leeds'], false],
  [['remember that'], false],
])('noise: %j is %s', (said, noise) => expect(isNoise(batch(said))).toBe(noise));
