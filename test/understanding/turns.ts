import type { Batch, Known, Reading, Turn } from '#libs/understanding/index.js';

export const SAID_AT = new Date('2031-03-05T10:00+08:00');
const ROLES: Record<string, Turn['role']> = { '>': 'assistant', $: 'tool' };

export type Line = string | Partial<Turn>;

/** A line that starts with `>` is the assistant's, and one with `$` a tool's. Ids count from t1, the earlier turns first. */
export function batchOf(lines: Line[], earlier: Line[] = []): Batch {
  const turns = [...earlier, ...lines].map((line, index): Turn => ({
    id: `t${index + 1}`,
    role: 'user',
    name: null,
    content: '',
    automated: false,
    rolePlay: false,
    at: SAID_AT,
    timezone: 'Asia/Shanghai',
    ...(typeof line === 'string' ? { role: ROLES[line[0]!] ?? 'user', content: line.replace(/^[>$]/, '') } : line),
  }));
  return { project: null, earlier: turns.slice(0, earlier.length), turns: turns.slice(earlier.length) };
}

export const readingOf = (content: string, rest: Partial<Reading> = {}): Reading => ({
  content,
  type: 'fact',
  personal: true,
  profile: false,
  event: null,
  ...rest,
});

export const known = (content: string, rest?: Partial<Reading>): Known => ({
  id: content,
  reading: readingOf(content, rest),
  saidAt: new Date('2031-03-01'),
  timezone: 'Asia/Shanghai',
  current: true,
  similarity: null,
});
