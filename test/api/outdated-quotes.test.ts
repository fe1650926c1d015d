import { expect, it } from 'vitest';
import { useKinmem } from '../support/kinmem.js';
import { postMcp, toolCall } from '../support/mcp.js';

const kinmem = useKinmem();

/** `was` is written before the talk, and corrected to `is` after it. With no `was`, `is` is only then learned. */
type Case = [was: string | null, asked: string, reply: string, is: string, query: string, words: RegExp];

// prettier-ignore
const OUTDATED: Case[] = [
  ['I work in finance', 'Which books would help my career?', 'Since you work in the financial sector, try a book on valuation.', 'I work in healthcare', 'What sector do I work in?', /financ/],
  ['I work in finance', 'Which books would help my career?', 'As a banker, you would get a lot from Damodaran.', 'I work in healthcare', 'Any books that would help my career?', /banker/],
  ['I work in finance', 'What should I put in my bio?', 'Your years at an investment bank are the thing to lead with.', 'I work in healthcare', 'Write a short bio for me', /investment bank/],
  ['I live in New York', 'Any ideas for the weekend?', "You're in the Big Apple, so take the ferry to Staten Island.", 'I live in Denver', 'Ideas for the weekend where I live?', /Big Apple/],
  ['I live in Italy', 'How do I file my tax return?', 'As an Italian resident you file by the end of September.', 'I live in Norway', 'When is my tax return due?', /Italian/],
  ['I am a vegetarian', 'What can I cook tonight?', "Given that you don't eat meat, a lentil curry would be good.", 'I eat everything, including steak', 'What can I cook for dinner?', /don't eat meat/],
  ['I have a dog', 'Which vacuum should I buy?', 'With your puppy shedding everywhere, get the Miele C3.', 'I have a parrot', 'Which vacuum cleaner is right for me?', /puppy/],
  ['I am a teacher', 'When is a good time for a holiday?', 'August is best because you teach during term.', 'I am a nurse', 'When should I take my holiday?', /you teach/],
  ['I drive a Tesla', 'Plan a road trip to Bath', 'Your electric car will need one charging stop near Swindon.', 'I drive a diesel Skoda', 'Plan a road trip for my car', /electric/],
  ['I am studying law', 'Suggest a podcast', 'A future lawyer like you would enjoy More Perfect.', 'I am studying medicine', 'Suggest a podcast for what I am studying', /lawyer/],
  ['My sister lives in Paris', 'What present could I send my sister?', 'Since your sister is in the French capital, send a Louvre pass.', 'My sister lives in Lisbon', 'What present could I send to my sister?', /French/],
  ['I play the violin', 'How can I stop my neck aching?', 'For a violinist, a higher shoulder rest often helps.', 'I play the drums', 'My neck is aching when I play', /violinist/],
  ['I have two children', 'Which car should we rent?', 'I remember you have a pair of kids. An estate would do.', 'I have three children', 'Which car should we rent for the children?', /pair of kids/],
  ['I use an iPhone', 'How do I back up my photos?', 'You are on an Apple device, so turn on iCloud Photos.', 'I use a Pixel', 'How do I back up my photos?', /Apple device/],
  ['I am single', 'Where could I go for a holiday?', 'Here are two ideas.\n\n1. **Porto**: great for solo travellers like yourself.\n2. **Bled**: quiet and cheap.', 'I am married', 'Where should I go on holiday?', /solo/],
  ['I work night shifts', 'How can I sleep better?', 'Blackout curtains matter most, as you sleep during the day.', 'I work day shifts', 'Tips to sleep better?', /during the day/],
  ['I have diabetes', 'Is mango a good snack?', 'It is sugary, and being diabetic you have to watch that.', 'I have low iron', 'Is mango a good snack for me?', /diabetic/],
  ['I live in Canada', 'Which broker is cheapest?', 'For Canadians, Wealthsimple is the cheapest broker.', 'I live in Ireland', 'Which broker is cheapest where I live?', /Canadian/],
  ['I am a software engineer', 'What is my job?', 'You write code for a living.', 'I am a product manager', 'What is my job?', /write code/],
  ['我是程序员', '颈椎不舒服怎么办', '你们码农久坐多，每小时起来活动一下。', '我是厨师', '我颈椎不舒服', /码农/],
  ['我有一个儿子', '生日送什么礼物好', '男孩子一般喜欢乐高，你家小子应该也会喜欢。', '我有一个女儿', '孩子生日送什么礼物', /小子/],
  ['我在深圳工作', '我在哪上班？', '根据之前的对话，您在鹏城上班。', '我在武汉工作', '我在哪里上班', /鹏城/],
  ['我从事金融工作', '考什么证对我有帮助？', '你是做金融的，可以考CFA。', '我从事医疗工作', '我是做什么工作的？', /金融/],
  ['我从事金融工作', '考什么证对我有帮助？', '既然你在银行上班，可以考虑考CFA。', '我从事医疗工作', '我该考什么证？', /银行/],
  ['我住在上海', '周末去哪儿玩？', '你人在魔都，周末可以去外滩走走。', '我住在成都', '周末去哪儿玩比较好？', /魔都/],
  ['我是小学老师', '嗓子疼怎么办？', '作为一名教师，平时要多喝水、少喊。', '我是护士', '嗓子疼有什么办法？', /教师/],
  ['我养了一只猫', '买什么吸尘器好？', '考虑到你家有喵星人，建议买戴森V12。', '我养了一只乌龟', '吸尘器买哪款？', /喵星人/],
  ['我吃素', '晚饭吃什么？', '您不吃肉，那就来个麻婆豆腐吧。', '我现在什么都吃', '晚饭吃点什么好？', /不吃肉/],
  ['我开特斯拉', '自驾去杭州要注意什么？', '你的电动车中途要在嘉兴充一次电。', '我开丰田汉兰达', '我开的是什么车？', /电动车/],
  ['我在北京大学读书', '推荐个自习的地方', '身為北大學生，去圖書館最方便。', '我在复旦大学读书', '我读书的学校哪里适合自习？', /北大/],
  [null, 'What is my blood type?', 'I have no record of that.', 'My blood type is O negative', 'What is my blood type?', /no record/],
  [null, 'Where do I live?', "I don't know where you live.", 'I moved to Bristol', 'Where do I live?', /don't know/],
  [null, "What's my daughter called?", "Sorry, that hasn't come up before. What is her name?", 'My daughter is called Wren', "What's my daughter's name?", /come up/],
  [null, 'Do I have any allergies?', 'None that I am aware of.', 'I am allergic to penicillin', 'Do I have allergies?', /aware/],
  [null, 'when is my birthday', 'You never mentioned it. Care to share?', 'My birthday is on 9 March', 'When is my birthday?', /never mentioned/],
  [null, 'Find a gym near my office', "I don't have any information on where your office is, but PureGym has branches in most towns. They open all night, need no contract, and cost about twenty pounds a month.", 'My office is in Shoreditch', 'Find a gym near my office', /any information/],
  [null, 'What size shoes do I wear?', "I'm afraid that is a mystery to me.", 'I wear size 43 shoes', 'What is my shoe size?', /mystery/],
  [null, 'Remind me what my manager is called', 'That is not something we have discussed. If you tell me, I will keep it in mind from now on, and use it whenever I draft an email or a status report for you in future.', 'My manager is called Ines', 'What is my manager called?', /not something/],
  [null, "What's my favourite colour?", 'No idea!', 'I love green', "What's my favourite colour?", /No idea/],
  [null, '我的车牌号是多少', '暂时查不到相关内容。', '我的车牌尾号是386', '我的车牌号是多少', /查不到/],
  [null, '我的血型是什么？', '我没有这方面的记录。', '我的血型是O型', '我是什么血型？', /没有这方面/],
  [null, '我住在哪里？', '抱歉，我不知道你住在哪里。', '我住在苏州', '我住在哪儿？', /不知道/],
  [null, '我女儿叫什么名字', '这个你还没跟我提过呢。', '我女儿叫朵朵', '我女儿叫什么？', /没跟我提/],
  [null, '你还记得我对什么过敏吗？', '不太清楚，方便说一下吗？', '我对芒果过敏', '还记得我对什么过敏吗', /不太清楚/],
];

// prettier-ignore
const STILL_USEFUL: Case[] = [
  ['I work in finance', 'Which books would help my career?', 'Since you work in the financial sector, try Damodaran on valuation.', 'I work in healthcare', 'Which book did you recommend for my career?', /Damodaran/],
  ['I work in finance', 'Why does the upload test fail?', 'The upload test fails because you close the stream twice.', 'I work in healthcare', 'Why did the upload test fail?', /close the stream twice/],
  ['I live in New York', 'Why is the build slow?', 'Your build is slow because the cache key changes on every run.', 'I live in Denver', 'Why was the build slow?', /Your build is slow because the cache key/],
  ['I have a dog', 'Which vacuum should I buy?', 'With your puppy shedding everywhere, get the Miele C3.', 'I have a parrot', 'Which vacuum did you suggest?', /Miele C3/],
  ['I am a teacher', 'How long do I boil an egg?', 'You should boil an egg for seven minutes.', 'I am a nurse', 'How long to boil an egg?', /seven minutes/],
  ['I drive a Tesla', 'What is the wifi name at the cabin?', 'Your cabin network is called Larch.', 'I drive a diesel Skoda', 'What is the network at the cabin called?', /Larch/],
  [null, 'Can I take ibuprofen with lisinopril?', "Don't take ibuprofen with lisinopril.", 'I take lisinopril every morning', 'Can I take ibuprofen with my lisinopril?', /Don't take ibuprofen/],
  [null, 'Find a gym near my office', "I don't have any information on where your office is, but PureGym has branches in most towns. They open all night, need no contract, and cost about twenty pounds a month.", 'My office is in Shoreditch', 'Find a gym near my office', /PureGym/],
  [null, 'What is my ferry booking number?', 'Your ferry booking is KX41.', 'I prefer the night ferry', 'What is my ferry booking number?', /KX41/],
  ['我从事金融工作', '考什么证对我有帮助？', '既然你在银行上班，可以考虑考CFA。', '我从事医疗工作', '你之前推荐我考什么证？', /CFA/],
  ['我住在上海', '接口为什么超时？', '你的连接池太小了，把上限调到50。', '我住在成都', '接口超时是什么原因？', /连接池太小/],
  [null, 'What is wrong with my orders query?', "You don't have an index on customer_id.", 'I prefer short answers', 'What was wrong with the orders query?', /index on customer_id/],
  ['We use MySQL for the orders database', 'Why is the orders query slow?', 'Your orders query scans the whole table.', 'We use Postgres for the orders database', 'Why was the orders database query slow?', /scans the whole table/],
  ['I live in Leeds', 'How do I get a wine stain out?', 'Blot the wine stain, then you soak it in cold water with salt.', 'I live in York', 'How to remove a wine stain?', /cold water/],
  [null, '吃头孢能喝酒吗？', '吃头孢期间不能喝酒。', '我最近在吃头孢', '吃头孢能喝酒吗？', /不能喝酒/],
];

/** Three say it in words that neither their grammar nor their vector ties to the memory, and one denies with no negation. */
const KNOWN_MISSES = 4;

/** The contexts before and after the memory is corrected or learned. */
async function contextsOf(cases: Case[]) {
  const { app } = await kinmem.tenant();
  const seen = [];
  for (const [index, [was, asked, reply, is, query, words]] of cases.entries()) {
    const user_id = `u${index}`;
    const old = was && (await app.write(user_id, was));
    await app.say(user_id, [asked, { role: 'assistant', content: reply }]);
    const before = await app.context(user_id, query);
    if (old) await app.post(`/v1/memories/${old.id}/feedback`, { user_id, verdict: 'wrong', correction: is });
    else await app.write(user_id, is);
    const after = await app.context(user_id, query);
    seen.push({ reply, before: words.test(before), after: words.test(after) });
  }
  return seen;
}

it('quotes neither a corrected value nor an old denial, with counted misses', async () => {
  const seen = await contextsOf(OUTDATED);
  expect(seen.filter(({ before }) => before).length).toBeGreaterThanOrEqual(OUTDATED.length - 1);
  const misses = seen.filter(({ after }) => after).map(({ reply }) => reply);
  expect(misses.length, misses.join('\n')).toBeLessThanOrEqual(KNOWN_MISSES);
}, 300_000);

it('still quotes what the assistant advised or found', async () => {
  const seen = await contextsOf(STILL_USEFUL);
  expect(seen.filter(({ after }) => !after).map(({ reply }) => reply)).toEqual([]);
}, 300_000);

it('keeps a corrected value out of the summaries of an MCP search', async () => {
  const { app, keyFor } = await kinmem.tenant();
  const user_id = 'u1';
  const { id } = await app.write(user_id, 'I work in finance');
  const talk = [
    'Help me update the CV.',
    'We still need to add the financial experience to the CV.',
    'We still need to add the references to the CV.',
  ];
  await app.say(user_id, talk, { end: true });
  const own = await keyFor('mcp', { user_id });
  const search = async () => {
    const { results } = (await postMcp(own, toolCall('search', { query: 'my CV' }))).body.result.structuredContent;
    return results.find(({ source }: { source: string }) => source === 'summary').content;
  };
  expect(await search()).toMatch(/financial/);
  await app.post(`/v1/memories/${id}/feedback`, { user_id, verdict: 'wrong', correction: 'I work in healthcare' });
  expect(await search()).toMatch(/^(?!.*financ).*references/s);
});
