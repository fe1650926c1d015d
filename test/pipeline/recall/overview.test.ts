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
  你對我有什麼了解 | 介绍一下我 | 你认不认识我 | 我的个人资料给我看看 | 你这边都记了我些啥 | 你知道我是谁吗 | 你脑子里有多少关于我的东西
  what's everything you've learned about me | could you tell me what information you're keeping about me?
  so, who do you think I am? | paint a picture of me | what do u remember abt me
  Show me what you have stored on me | Do you know anything about me at all? | what can you tell me about myself
  How much have you learnt about me since we started talking? | spill everything you know about me
  what kind of info have you collected on me | what do you know about my life
  Summarize what you know about me in a few sentences | what's saved in your memory about me | what am I like?
  tell me what you remember about me, please | let's see how well you know me | 你对我有多少了解呀
  你都知道我哪些情况 | 关于我你还记得些什么呢 | 讲讲你所知道的我 | 你觉得我是个怎样的人 | 你手上有我什么资料
  用几句话总结一下我这个人 | 你到底记住了我多少事 | 我之前跟你说过哪些关于我自己的事 | 你清楚我的底细吗
  能不能列一下你记得的我的信息 | 你对我熟悉吗 | Go on then, what have you worked out about me?
  what's the lowdown you have on me | I wonder how much you actually know about me | Got any notes on me?
  tell me three things about me | what do you recall of me from before
  Let me see everything you remember about me | do you have any information on me
  What sort of things have you memorised about me over time? | read back what you know of me
  what does your memory say about me | how would you describe me | remind me who I am | dump my profile
  你现在对我了解到什么程度了 | 你都掌握了我的哪些个人信息 | 跟我说说你眼中的我 | 你那儿存着我的什么资料啊
  关于我，你能想起来些什么 | 你还认得我吗 | 描述一下我吧 | 你对我的了解有哪些 | 来，盘点一下你记住的关于我的事
  你知道多少我的事情`);

const TASKS = lines(`
  what do I need to do? | 我还有什么事要做 | What's on my to-do list? | anything I still have to get done? | show my open tasks
  what's left to do | Is there something I was supposed to do? | what have I not finished yet | remind me what I gotta do
  read me my todos | what's on my plate | Do I have any errands to run? | what still needs doing
  我的待办有哪些 | 还有啥没做完 | 有什么事情需要我处理吗 | 看看待办清单 | 我还剩哪些任务 | 我接下来该干什么 | 我有没有什么事还没办
  what else do I have to do | any outstanding tasks? | what's still on my list
  got anything I need to take care of? | what chores do I have left | list my to-dos please
  am I forgetting to do anything? | what should I be getting done | what things do I still need to get done
  is there anything pending for me | 我还有哪些事没做 | 我的待办事项是什么 | 还有什么要办的吗 | 我手头还有啥活儿
  帮我看下还有什么没完成的 | 有啥事等着我做 | 我是不是还有事没干 | 列一下我的任务 | what have I got left to do
  do I have anything on my to do list | what tasks are still open | anything I need to do?
  tell me what I still have to take care of | check my todo list | what's outstanding | 我还有什么没做的
  查一下我的待办 | 我还有任务没完成吗 | 有哪些事我还没处理 | 我还需要做些什么`);

const NEITHER = lines(`
  whatever you want, lunch is on me | what you broke, blame it on me | 到了以后告诉我情况
  What do you know about Postgres? | What do you know about my sister? | What does my doctor know about me? | how about me?
  what did Sarah say about me | Do you know where I am? | what do you know about me and Priya | forget everything about me
  Don't remember anything about me | what do you know | update my profile | it's on me | do you know what I mean
  what do they know about me | What do you remember about my trip? | why did you hang up on me | what's my name
  what does the user table store | What do I need to do to deploy? | what do you need to do | what did I do | add a TODO here
  I need to do the dishes | what does she have to do | what does that have to do with me | remove the todos | what should I do about it
  关于我的项目你知道什么 | 关于我妈妈你记得什么 | 你记得我什么时候去 | 你知道我在哪吗 | 我知道了 | 你了解 Postgres 多少 | 你知道我多大吗
  你记得我的生日吗 | 别记我的信息 | 你知道我们的情况吗 | 你知道我说什么吗 | 我不记得了 | 你要做什么 | 部署前要做什么 | 我做了什么 | 他还有什么事要做
  what do you know about my diet | what do you know about cats | tell me about my mum | what do people think of me
  what does Google know about me | do you remember my address | write a bio about me for LinkedIn
  what do you know about my work | can you remind me | tell me a joke | show me the file
  what do you remember about yesterday | who am I meeting | what's the user's email | describe the user
  delete my data | save my details | read my file | keep a note of me | what do I need to buy
  what do I need to know | what do we need to do about the flaky test | what should I do | list the tasks in celery
  你记得我女儿吗 | 你了解我的工作吗 | 你对我的代码怎么看 | 你知道我喜欢什么吗 | 介绍一下我们公司 | 记住我
  你懂我的意思吗 | 保存我的信息 | 我该怎么办 | 这个任务要做什么 | 周末有什么好玩的事可以做 | 你知道我住哪
  what do you know about my manager | What does Priya remember about me | what do you know about postgres
  what do you know about me and my sister | what did the doctor tell you about me
  can you remember this about me: I hate olives | one thing about me is I get up early
  a fact about me: I have two cats | tell me what time it is | do you know my wife's name
  what do you think of my plan | the joke's on me | what are you working on for me | where is my data stored
  who am I having lunch with | what do I need to do for the visa | what's left in the fridge | add milk to my list
  你了解我妈妈多少 | 医生对我了解多少 | 你知道我的车停在哪吗 | 关于我的病你记得什么 | 你记得我上次说的餐厅吗
  你对我太好了 | 关于我，我喜欢猫 | 你对 Redis 了解多少 | 办签证我还需要做什么 | 把买牛奶加到待办里`);

test.each([
  ['profile', PROFILE],
  ['tasks', TASKS],
  [null, NEITHER],
])('tells a query that asks for %s', (asked, queries) => {
  expect(queries.filter((query) => overviewAsked(query) !== asked)).toEqual([]);
});

// These are searched for as any other query is.
test.fails.each([
  'what are all the things you remember',
  'what have I shared with you',
  'what jobs do I need to get done',
  '今后还有哪些事要办',
])('recognises %s', (query) => expect(overviewAsked(query)).not.toBeNull());
