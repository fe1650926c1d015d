import type { NewMessage } from 'kinmem/client';

const ROLES: Record<string, NewMessage['role']> = {
  user: 'user',
  human: 'user',
  用户: 'user',
  assistant: 'assistant',
  ai: 'assistant',
  助手: 'assistant',
  system: 'system',
  系统: 'system',
};
const SPEAKER = new RegExp(`^[ \\t]*(${Object.keys(ROLES).join('|')})[:：]`, 'im');

/** Reads a JSON list of messages, or turns that start with their speaker. Text before any speaker is the user's. */
export function readTranscript(pasted: string): NewMessage[] {
  if (/^\s*\[\s*\{/.test(pasted)) return JSON.parse(pasted) as NewMessage[];
  const pieces = ['user', ...pasted.split(SPEAKER)];
  return pieces.flatMap((speaker, index) => {
    const content = index % 2 === 0 && pieces[index + 1]!.trim();
    return content ? [{ role: ROLES[speaker.toLowerCase()]!, content }] : [];
  });
}
