// "She", "I" and "next Tuesday" mean nothing a month later, so a memory's sentence carries its subject and its date.
import { languageOf } from '#libs/language/text/index.js';
import type { Reading } from './reading.js';

const MARKS = {
  en: { colon: ': ', open: ' (', close: ')', carried: 'otherwise as before: ' },
  zh: { colon: '：', open: '（', close: '）', carried: '其余不变：' },
};
const ADDED_DATE = /\s?[(（]\d{4}-\d\d-\d\d[^()（）]*[)）]$/;
const CARRIED = new RegExp(`\\s?[(（](?:${MARKS.en.carried}|${MARKS.zh.carried}).*[)）]$`, 's');

const marksFor = (text: string) => MARKS[languageOf(text)];

export function withLead(lead: string | null | undefined, words: string): string {
  return lead ? lead + marksFor(lead + words).colon + words : words;
}

export function withDate(words: string, date: string | null): string {
  const { open, close } = marksFor(words);
  return date ? words + open + date + close : words;
}

export const withSpeaker = (speaker: string | undefined, words: string) =>
  speaker && !words.startsWith(speaker) ? speaker + marksFor(words).colon + words : words;

/**
 * A memory that was written, edited or imported has its speaker only in its words. Any name before a colon counts if no
 * model has read it, since only a model puts a lead there.
 */
export function withSpeakerNamed(known: Reading, speaking: string | undefined): Reading {
  const name = /^[^:：]+(?=: |：)/.exec(known.content)?.[0];
  const isSpeaker = speaking && name && !known.speaker && (name === speaking || !known.subject);
  return isSpeaker ? { ...known, speaker: name } : known;
}

/** The sentence without its speaker and its added date, as the model is trained to read it. */
export function wordsOf({ content, speaker }: Pick<Reading, 'content' | 'speaker'>): string {
  const words =
    speaker && content.startsWith(speaker) ? content.slice(speaker.length).replace(/^[:：]\s?/, '') : content;
  return words.replace(ADDED_DATE, '');
}

/**
 * A change to one detail, followed by the old sentence with a gap where that detail stood. Putting the new value into
 * the gap would read better, but a wrong guess at either value would then state something that nobody said.
 */
export function withCarriedOver(change: string, old: string, outdated: { start: number; end: number }): string {
  const { open, close, carried } = marksFor(change);
  return `${change}${open}${carried}${old.slice(0, outdated.start)}…${old.slice(outdated.end)}${close}`;
}

export const withoutCarriedOver = (content: string) => content.replace(CARRIED, '');
