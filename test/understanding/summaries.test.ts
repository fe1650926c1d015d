import { describe, expect, test } from 'vitest';
import { abridge } from '#libs/language/text/index.js';
import { digest, finishedTasks, remarksIn } from '#libs/understanding/index.js';
import { useReader } from '../support/reader.js';

const reader = useReader();

/** A line that starts with `>` is the assistant's. */
const read = (lines: string[], remembered: string[] = []) =>
  remarksIn(
    reader(),
    lines.map((line) => ({
      role: line[0] === '>' ? 'assistant' : 'user',
      content: line.replace(/^>/, ''),
      remembered,
    })),
  );
const summarise = async (lines: string[]) => digest(null, await read(lines));

describe('an extractive summary', () => {
  test.each([
    [['hi', '>Hello! How can I help?', 'thanks, bye']],
    [['在吗', '>在的', '好的收到']],
    [['What is the capital of Peru?', '>Lima.']],
    [['Which database should I pick?', '>You seem like a MongoDB fan.', 'hmm']],
    [['Write a haiku about rain', '>Rain on the tin roof']],
    [["I'm allergic to peanuts."]],
    [['我在加班', '>辛苦了']],
    [['我在写字楼上班']],
    [['I still have a cold']],
    [['If we need to migrate the database, I will scream']],
  ])('is not written for %j', async (lines) => expect(await summarise(lines)).toBeNull());

  test('is not written for remarks that memories cover', async () => {
    const lines = ['Invoices go out in euros.', 'Billing runs on port 8081.', 'Search runs on port 8082.'];
    expect(await summarise(lines)).not.toBeNull();
    expect(digest(null, await read(lines, lines))).toBeNull();
  });

  test.each([
    ['open', ["Let's build a search tool for my notes.", '>I wrote the crawler.']],
    ['open', ['Help me migrate the billing tables', '>Done. I migrated three.', "We'll do the indexes tomorrow."]],
    ['open', ["I'm working on the CSV importer.", 'The parser is done.']],
    ['open', ["I'm working on the CSV importer.", 'The CSV importer is not finished.']],
    ['blocked', ['We need to deploy the gateway.', "We're blocked on the firewall ticket."]],
    ['done', ['Can you fix the login redirect?', '>I fixed the callback URL.']],
    ['done', ['I need to fix the login redirect.', '>Try a trailing slash.', 'That worked, thanks!']],
    ['open', ['帮我写一个对账脚本', '>已经写好了解析部分。', '还差导出，明天继续。']],
    ['blocked', ['我们在迁移订单库', '现在卡在权限审批上']],
    ['done', ['我想做一个笔记搜索工具', '>已经实现了索引。', '搞定了，谢谢']],
  ])('is %s after %j', async (taskStatus, lines) =>
    expect(await summarise(lines)).toMatchObject({ goal: lines[0], taskStatus }),
  );

  test("takes the assistant's reports, and none of its guesses or suggestions", async () => {
    const summary = await summarise([
      'Help me write the release notes',
      '>I drafted the notes. You seem to dislike emoji. Next step: translate them.',
    ]);
    expect(summary).toMatchObject({ progress: 'I drafted the notes.', followUp: [], taskStatus: 'done' });
    expect(JSON.stringify(summary)).not.toMatch(/emoji|translate/);
  });

  const first = ["Let's build a CSV importer.", 'We still need to validate dates.', 'We still need to add logging.'];
  const second = ['I finished the logging.', 'We decided to skip Excel.'];

  // A counted miss: after a run of steps, the model takes this decision for one more finished step.
  test.fails('finds a decision that follows several steps', async () => {
    expect(await summarise([...first, ...second])).toMatchObject({ conclusion: second[1] });
  });

  test('is the same whether written at once or carried forward', async () => {
    const [before, after] = [await read(first), await read(second)];
    const carried = digest(digest(null, before), after);
    expect(carried).toEqual(digest(null, [...before, ...after]));
    expect(carried).toMatchObject({ followUp: [first[1]], conclusion: second[1], taskStatus: 'open' });
  });
});

describe('an earlier task', () => {
  const tasks = [{ goal: "Let's build a search tool for my notes." }, { goal: '帮我写一个对账脚本' }];
  test.each([
    [['The search tool is finished.'], [0]],
    [['Carry on with the search tool.', '>I added ranking.', 'Great, all done.'], [0]],
    [['对账脚本写完了'], [1]],
    [['Is the search tool finished?'], []],
    [['Tell me once the search tool is finished.'], []],
    [['The search tool is almost done.'], []],
    [['The export tool is finished.'], []],
    [['>The search tool is finished.'], []],
    [['对账脚本还没写完'], []],
  ])('after %j closes %j', async (lines, closed) => {
    expect(finishedTasks(tasks, await read(lines), await summarise(lines))).toEqual(
      closed.map((index) => tasks[index]),
    );
  });
});

test('a long text is cut visibly, and keeps both ends', () => {
  expect(abridge(`start${'x'.repeat(100)}end`, 10)).toBe('start\n[98 characters cut]\nxxend');
});
