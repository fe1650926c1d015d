import { catalogue } from '../language/language.js';

export const TEXT = catalogue(
  {
    loading: 'Loading',
    retry: 'Try again',
    previous: 'Previous',
    next: 'Next',
    page: (number: number) => `Page ${number}`,
    copy: 'Copy',
    copied: 'Copied',
    shownOnce: 'Copy it now. It is shown only this once.',
    stored: 'I have stored it',
    typeToConfirm: (word: string) => `Type “${word}” to confirm`,
  },
  {
    loading: '加载中',
    retry: '重试',
    previous: '上一页',
    next: '下一页',
    page: (number) => `第 ${number} 页`,
    copy: '复制',
    copied: '已复制',
    shownOnce: '只显示这一次，请立即复制并妥善保存。',
    stored: '我已保存',
    typeToConfirm: (word) => `请输入“${word}”以确认`,
  },
);
