import { contentOf, type Clause, type Placed } from './clauses.js';
import { findField } from './field.js';
import { DWELLING, PURSUIT, SCHOOL } from './lexicon/frames.js';
import type { Attribute } from './lexicon/index.js';
import { KINDS, TOOLS } from './lexicon/kinds.js';
import { assign, nameAfter, phraseBefore } from './phrases.js';
import { findHolder, findOccupation } from './roles.js';
import { about, anyMarked, marked } from './words.js';

const FORMERLY = /^(lived|worked|studied)\b/i;
const MOVED = /^(moved|relocated|emigrated)$/i;

/** Marks the words that are the value of a named attribute, such as the "Ghent" of "I live in Ghent". */
export function findAttributes(clauses: Clause[]) {
  const words = clauses.flat();
  const hinted = words.find((word) => word.cues.hints)?.cues.hints;
  for (const clause of clauses) {
    clause.forEach((_, at) => followCue(clause, at, hinted));
    findDestination(clause);
    findOccupation(clause);
    findField(clause);
    findHolder(clause);
    turnRound(clause);
  }
  const names = words.filter((word) => word.name && !word.kind && !word.denied);
  const adopt = (kind: string, candidates: Placed[]) => {
    const vacant = !words.some((word) => word.kind === kind && !word.denied);
    if (vacant && candidates.every((word) => word.phrase === candidates[0]!.phrase)) assign(candidates, kind);
  };
  // Nobody lives or works in eu-west-1.
  if (hinted && !names.some((word) => /\d/.test(word.text))) {
    // "Changed jobs, it's Northquill now" makes Northquill the employer.
    adopt(
      hinted,
      names.filter((word) => word.role !== 'subject' || word.place || !word.han),
    );
    if (words.some((word) => word.kind === hinted)) for (const word of words) if (word.cues.hints) word.key = undefined;
  }
  for (const clause of clauses) completeName(clause);
  // "My editor is Lapce" makes Lapce an editor.
  const naming = words.find(
    (word, at) => word.namesKind && (word.role === 'purpose' || word.phrase !== words[at + 1]?.phrase),
  );
  const named = naming?.namesKind;
  // In "I park the car at Mill Lane" and "my car gets washed at Sparkle" the name is no car.
  const elsewhere = (word: Placed) =>
    word.link === 'called' ||
    (naming?.role === 'value' && word.link === 'preposition') ||
    contentOf(words.slice(words.indexOf(naming!) + 1, words.indexOf(word))).some(
      ({ pos, name }) => pos === 'VERB' && !name,
    );
  if (named && (named in TOOLS || KINDS[named]?.choice === 'one') && KINDS[named]?.choice !== 'opposed') {
    adopt(
      named,
      names.filter((word) => !word.kind && !word.place && word.role === 'value' && !elsewhere(word)),
    );
  }
}

/** "Lisbon is my favourite city" says what the favourite city is. */
function turnRound(clause: Clause) {
  const content = contentOf(clause);
  const [front, back] = [
    content.filter((word) => word.role === 'subject'),
    content.filter((word) => word.link === 'is'),
  ];
  if (front.length === 0 || front.some((word) => word.topics.length > 0) || !back.some((word) => about(word, 'single')))
    return;
  for (const word of front) Object.assign(word, { role: 'value', link: 'is' });
  for (const word of back) word.role = 'subject';
}

/** A title is part of a form of address: 朱老师. */
function completeName(clause: Clause) {
  clause.forEach((word, at) => {
    const previous = clause[at - 1];
    if (word.han && word.occupation && !word.kind && previous?.kind === 'nickname') assign([word], 'nickname');
  });
}

function followCue(clause: Clause, at: number, hinted: Attribute | undefined) {
  const cue = clause[at]!;
  const { before, maybeBefore, after } = cue.cues;
  if (!before && !maybeBefore && !after) return;
  const value = nameAfter(clause, at);
  if (before && isOfThing(before, clause, value)) return;
  if (before === 'name' && clause[at + 1]?.text === '了') return;
  if (before && fits(before, value)) {
    assign(value, before, cue);
    if (FORMERLY.test(cue.text) && cue.link !== 'has') for (const word of value) word.denied = true;
  } else if (
    maybeBefore &&
    fits(maybeBefore, value) &&
    (hinted === maybeBefore || suggests(maybeBefore, clause, at, value))
  ) {
    assign(value, maybeBefore, cue);
  } else if (after) {
    const front = phraseBefore(clause, at);
    if (PURSUIT.test(front[0]?.text ?? '')) return;
    // "在杭州上班" gives the place of work, not the employer.
    if (after === 'home' ? fits(after, front) : !front.every((word) => word.place)) assign(front, after, cue);
  }
}

/** In "I moved from Hull to York" the old home parts the cue from its value. */
function findDestination(clause: Clause) {
  const verb = clause.findIndex((word, at) => MOVED.test(word.text) && marked(clause[at + 1], 'from'));
  if (verb < 0 || subjectThings(clause).some((word) => !about(word, 'when'))) return;
  if (/^(it|this|that)$/i.test(clause[0]!.text)) return;
  const to = clause.findIndex((word, at) => at > verb && word.text === 'to');
  const [origin, destination] = [nameAfter(clause, verb + 1), to < 0 ? [] : nameAfter(clause, to)];
  const homes = [...origin, ...destination];
  // "The London office" and "the Dublin region" are no homes.
  const named = [origin.at(-1), destination.at(-1)].every((last) => !last || last.place || last.name);
  if (named && homes.some((word) => word.place)) assign(homes, 'home');
}

const subjectThings = (clause: Clause) =>
  contentOf(clause).filter((word) => word.role === 'subject' && !about(word, 'relative') && !word.cues.hints);

/** "The cat's name is Miso" and "the docs live in Notion" give nobody a name or a home. */
function isOfThing(attribute: Attribute, clause: Clause, value: Placed[]): boolean {
  const things = subjectThings(clause);
  if (attribute === 'name')
    return things.length > 0 || (anyMarked(clause, 'other') && !clause.some((word) => about(word, 'relative')));
  return attribute === 'home' && things.some((word) => !word.name && !word.han) && !value.some((word) => word.place);
}

function fits(attribute: Attribute, value: Placed[]): boolean {
  const [first] = value;
  if (!first) return false;
  if (attribute === 'home') {
    const placeless =
      first.link === 'indefinite' || /[./]/.test(first.text) || value.some(({ kind = '' }) => kind in KINDS);
    // The segmenter knows few place names, so any unlisted word will do in Chinese.
    const named = value.some(
      (word) =>
        word.name ||
        (word.han && word.text.length > 1 && !word.kind && word.topics.length === 0 && !DWELLING.test(word.text)),
    );
    return named && !placeless;
  }
  if (attribute === 'nickname' || attribute === 'name') {
    // Not "call me later" or "叫我起床".
    const everyday =
      first.kind ??
      (first.topics.length > 0 || ['ADV', 'VERB'].includes(first.pos) || (first.pos === 'ADJ' && !first.han));
    return first.name || !everyday;
  }
  return !first.kind || first.kind in KINDS;
}

/** Whether a cue with several meanings has this one. */
function suggests(attribute: Attribute, clause: Clause, at: number, value: Placed[]): boolean {
  const cue = clause[at]!;
  if (attribute === 'school') return value.some((word) => word.name) && value.some((word) => SCHOOL.test(word.text));
  // "I started at Northquill" and "I joined Northquill as a tester", but one also joins Strava or the choir.
  const joins = cue.text.toLowerCase() === 'joined' && !clause.some((word) => word.occupation);
  if (attribute === 'employer')
    return !cue.han && !joins && clause[at + 1] === value[0] && value.every((word) => word.name && !word.place);
  if (subjectThings(clause).some((word) => !word.name && !about(word, 'when'))) return false;
  // "I moved to Braga", but not "we moved to Shipit" or "I moved to Lapce for Rust".
  const others = contentOf(clause).filter((word) => !value.includes(word));
  const tool =
    anyMarked(clause, 'group') || others.some((word) => word.namesKind ?? word.kind ?? word.role === 'purpose');
  return cue.han || value.some((word) => word.place) || !tool;
}
