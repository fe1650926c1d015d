import { catalogue, counted } from '../language/language.js';

export const TEXT = catalogue(
  {
    about: 'What the assistants know, by subject. Open a line to see where it came from, or to fix it.',
    add: 'Add',
    adding: 'Something to remember',
    example: 'For example: I am allergic to sesame',
    added: 'Added.',
    addedAs: (content: string) => `Already known, as “${content}”`,
    none: 'Nothing is known yet',
    noneNext: 'Tell an assistant something that will matter later, and it appears here within a minute.',
    finish: (content: string) => `Mark as done: ${content}`,
    more: (count: number) => `and ${count.toLocaleString('en')} more`,
    leftOut: (count: number) => `${counted(count, 'more memory is', 'more memories are')} not shown.`,
    showMore: 'Show more',
    seeAll: 'Search all memories',
  },
  {
    about: '助手了解的内容，按主题归类。点开一条，可以查看出处或纠正。',
    add: '添加',
    adding: '要记住的内容',
    example: '例如：我对芝麻过敏',
    added: '已添加。',
    addedAs: (content) => `已经记住了：“${content}”`,
    none: '还没有任何了解',
    noneNext: '告诉助手一件以后用得上的事，一分钟内就会出现在这里。',
    finish: (content) => `标记为已完成：${content}`,
    more: (count) => `还有 ${count} 条`,
    leftOut: (count) => `另有 ${count} 条记忆未显示。`,
    showMore: '显示更多',
    seeAll: '搜索全部记忆',
  },
);
