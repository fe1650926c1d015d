import { expect, test } from 'vitest';
import { overviewAsked } from '#libs/pipeline/recall/overview.js';

const lines = (text: string) => text.trim().split(/\s*[|\n]\s*/);

const PROFILE = lines(`
  What do you know about me? | so what else do you remember about me | Tell me what you know about me. | who am I?
  what have you got on me | 关于我，你都知道些什么？ | 你对我了解多少 | 你记得我哪些事？ | 你都记得我什么 | 你了解我多少
  What have you picked up about me so far? | ok so what's in my file | do you even know who I am | Describe me.
  Give me a rundown of everything you've saved about me | wat do u know about me | How well do you know me?
  Which facts about me are stored? | tell me about myself | information about the user | What's your impression of me?
  I'd like to see the personal data you hold on me | anything you remember about me? | What have I told you about myself?
  Can you recap what you've figured out about me? | list your memories of me | Do you remember me?
  你还记得我吗 | 说说你对我的印象 | 在你眼里我是个什么样的人 | 你存了我哪些信息？ | 把你知道的关于我的事都告诉我
  你對我有什麼了解 | 介绍一下我 | 你认不认识我 | 我的个人资料给我看看 | 你这边都记了我些啥 | 你知道我是谁吗 | 你脑子里有多少关于我的东西`);

const TASKS = lines(`
  what do I need to do? | 我还有什么事要做 | What's on my to-do list? | anything I still have to get done? | show my open tasks
  what's left to do | Is there something I was supposed to do? | what have I not finished yet | remind me what I gotta do
  read me my todos | what's on my plate | Do I have any errands to run? | what still needs doing
  我的待办有哪些 | 还有啥没做完 | 有什么事情需要我处理吗 | 看看待办清单 | 我还剩哪些任务 | 我接下来该干什么 | 我有没有什么事还没办`);

const NEITHER = lines(`
  What do you know about Postgres? | What do you know about my sister? | What does my doctor know about me? | how about me?
  what did Sarah say about me | Do you know where I am? | what do you know about me and Priya | forget everything about me
  Don't remember anything about me | what do you know | update my profile | it's on me | do you know what I mean
  what do they know about me | What do you remember about my trip? | why did you hang up on me | what's my name
  what does the user table store | What do I need to do to deploy? | what do you need to do | what did I do | add a TODO here
  I need to do the dishes | what does she have to do | what does that have to do with me | remove the todos | what should I do about it
  关于我的项目你知道什么 | 关于我妈妈你记得什么 | 你记得我什么时候去 | 你知道我在哪吗 | 我知道了 | 你了解 Postgres 多少 | 你知道我多大吗
  你记得我的生日吗 | 别记我的信息 | 你知道我们的情况吗 | 你知道我说什么吗 | 我不记得了 | 你要做什么 | 部署前要做什么 | 我做了什么 | 他还有什么事要做`);

test.each([
  ['profile', PROFILE],
  ['tasks', TASKS],
  [null, NEITHER],
])('tells a query that asks for %s', (asked, queries) => {
  expect(queries.filter((query) => overviewAsked(query) !== asked)).toEqual([]);
});
