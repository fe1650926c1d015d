import { sentences, withoutDeletedMarks } from '#libs/language/text/index.js';
import type { Message, Summary } from '#libs/platform/database/index.js';
import type { NewItem } from './items.js';

/** About what the default model reads; a Chinese character weighs as much as three letters. */
const CHUNK_BYTES = 480;
const MOST_CHUNKS = 6;
/** An answer is long and opens with its subject. Its words find the rest. */
const ASSISTANT_CHUNKS = 1;

export function messageItem(
  message: Pick<Message, 'id' | 'project' | 'role' | 'content'> & Partial<Pick<Message, 'name' | 'saidAt'>>,
): NewItem {
  const { id, project, role, content, name, saidAt } = message;
  return {
    id,
    project,
    text: withoutDeletedMarks(content),
    speaker: name === role ? null : name,
    saidAt,
    keywordsOnly: role !== 'user' && role !== 'assistant',
  };
}

export function summaryText(summary: Pick<Summary, 'goal' | 'progress' | 'conclusion' | 'followUp'>): string {
  return [summary.goal, summary.progress, summary.conclusion, ...summary.followUp]
    .map(withoutDeletedMarks)
    .filter(Boolean)
    .join('\n');
}

/** Whole sentences, packed into pieces that each get a vector. */
export function chunksOf(text: string, role?: string): string[] {
  const chunks = [''];
  for (const sentence of sentences(text.slice(0, CHUNK_BYTES * MOST_CHUNKS))) {
    const open = chunks.at(-1)!;
    if (open.trim() && Buffer.byteLength(open + sentence) > CHUNK_BYTES) chunks.push(sentence);
    else chunks[chunks.length - 1] = open + sentence;
  }
  return chunks
    .map((chunk) => chunk.toWellFormed().trim())
    .filter(Boolean)
    .slice(0, role === 'assistant' ? ASSISTANT_CHUNKS : MOST_CHUNKS);
}
