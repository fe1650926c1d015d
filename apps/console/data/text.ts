import { catalogue, counted } from '../language/language.js';

type Counts = Record<'memories' | 'sessions' | 'messages', number>;

const inEnglish = ({ memories, sessions, messages }: Counts) =>
  `${counted(memories, 'memory', 'memories')}, ${counted(sessions, 'session')} and ${counted(messages, 'message')}`;
const inChinese = ({ memories, sessions, messages }: Counts) =>
  `${memories} 条记忆、${sessions} 个会话和 ${messages} 条消息`;

export const TEXT = catalogue(
  {
    about: 'Take a copy of what is stored, or remove it for good.',
    export: 'Export',
    exportUser: (user: string) =>
      `All that is stored for ${user}: memories of every status, conversations, summaries and reminders.`,
    exportTenant:
      'All that this tenant holds, for every user and the team. Choose a user at the top to export only theirs.',
    formats: { jsonl: 'Everything (JSON Lines)', csv: 'Memories (CSV)' },
    import: 'Import',
    importAbout: 'Add a JSON Lines export to this tenant. Importing the same file twice adds nothing.',
    chooseFile: 'Choose a file',
    importEffect: (file: string) =>
      `The records in ${file} are added to this tenant, under the user ids that they have there.`,
    imported: (added: Counts) => `Added ${inEnglish(added)}.`,
    erase: 'Erase',
    eraseMe: 'Erase me',
    eraseUser: 'Erase this user',
    eraseWhom: 'Choose a user at the top to erase all that is stored for them.',
    eraseTitle: (user: string) => `Erase ${user}?`,
    eraseEffect: (user: string) =>
      `Every memory, conversation, summary and reminder of ${user} goes, and their keys and tokens stop working. Approved team memories stay, without their author. This cannot be undone.`,
    erased: (gone: Counts) => `Erased ${inEnglish(gone)}.`,
  },
  {
    about: '下载已保存数据的副本，或将其彻底清除。',
    export: '导出',
    exportUser: (user) => `${user} 的全部数据：各种状态的记忆、对话、摘要和提醒。`,
    exportTenant: '本租户的全部数据，包括所有用户和团队。如果只导出一位用户，请先在顶部选择。',
    formats: { jsonl: '全部数据（JSON Lines）', csv: '仅记忆（CSV）' },
    import: '导入',
    importAbout: '将导出的 JSON Lines 文件导入本租户。重复导入同一文件不会产生重复数据。',
    chooseFile: '选择文件',
    importEffect: (file) => `${file} 中的记录将按原有的用户 ID 加入本租户。`,
    imported: (added) => `已导入 ${inChinese(added)}。`,
    erase: '清除',
    eraseMe: '清除我的数据',
    eraseUser: '清除该用户',
    eraseWhom: '在顶部选择一位用户后，即可清除其全部数据。',
    eraseTitle: (user) => `清除 ${user} 的全部数据？`,
    eraseEffect: (user) =>
      `${user} 的所有记忆、对话、摘要和提醒都将删除，其密钥和令牌随即失效。已通过审核的团队记忆会匿名保留。此操作无法撤销。`,
    erased: (gone) => `已清除 ${inChinese(gone)}。`,
  },
);
