import { catalogue, counted } from '../language/language.js';

export const TEXT = catalogue(
  {
    about: 'Conversations with the assistants, as they were stored, each with its summary.',
    none: 'No sessions yet',
    noneNext: 'A session appears when an assistant sends its first turn.',
    messages: (count: number) => counted(count, 'message'),
    noSummary:
      'No summary. If there is enough to sum up, one is written when the session ends, or after 30 quiet minutes.',
    summary: 'Summary',
    parts: { goal: 'Goal', progress: 'Progress', conclusion: 'Conclusion', follow_up: 'Follow-up' },
    tasks: { open: 'Open', done: 'Done', blocked: 'Blocked' },
    speakers: { user: 'User', assistant: 'Assistant', system: 'System', developer: 'Developer', tool: 'Tool' },
    memories: 'Memories from it',
    noMemories: 'Nothing in it was kept as a memory.',
    conversation: 'Conversation',
    noMessages: 'No messages are stored.',
    showMore: 'Show all',
    showLess: 'Show less',
    rollBack: 'Roll back this session',
    rollBackTitle: 'Roll back this session?',
    rollBackAction: 'Roll back',
    rollBackEffect: (messages: number) =>
      `Its ${counted(messages, 'message')} and its summary go, with every memory that was heard only here. Whatever those replaced comes back. This cannot be undone.`,
    rolledBack: ({ messages, memories }: { messages: number; memories: number }) =>
      `Removed ${counted(messages, 'message')} and ${counted(memories, 'memory', 'memories')}.`,
  },
  {
    about: '与助手的对话记录及其摘要。',
    none: '还没有会话',
    noneNext: '助手发来第一轮对话后，会话就会出现在这里。',
    messages: (count) => `${count} 条消息`,
    noSummary: '暂无摘要。内容足够时，会在会话结束或静默 30 分钟后生成。',
    summary: '摘要',
    parts: { goal: '目标', progress: '进展', conclusion: '结论', follow_up: '待办' },
    tasks: { open: '进行中', done: '已完成', blocked: '受阻' },
    speakers: { user: '用户', assistant: '助手', system: '系统', developer: '开发者', tool: '工具' },
    memories: '由此产生的记忆',
    noMemories: '这次会话没有留下记忆。',
    conversation: '对话内容',
    noMessages: '没有保存的消息。',
    showMore: '展开',
    showLess: '收起',
    rollBack: '回滚此会话',
    rollBackTitle: '回滚此会话？',
    rollBackAction: '回滚',
    rollBackEffect: (messages) =>
      `将删除其中的 ${messages} 条消息和摘要，以及只在此会话中出现过的记忆；被这些记忆取代的内容会恢复。此操作无法撤销。`,
    rolledBack: ({ messages, memories }) => `已移除 ${messages} 条消息和 ${memories} 条记忆。`,
  },
);
