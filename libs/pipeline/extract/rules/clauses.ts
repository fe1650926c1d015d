import {
  askedToKeep,
  companionIn,
  cuesIn,
  FOR_NOW,
  FORGETTING,
  FRAME_RULES,
  isQuestion,
  isSmallTalk,
  isVital,
  passages,
  POLITE_REQUEST,
  QUESTION_TAG,
  quotedSpeech,
  repairSpeech,
  settingIn,
  slice,
  soundsStanding,
  splitClauses,
  splitSentences,
  TASK,
  without,
  withoutCall,
  withoutLeadIn,
  wording,
  type Cue,
  type Wording,
} from '#libs/language/clauses/index.js';
import { hasRedaction } from '#libs/language/secrets/index.js';
import type { DropReason } from '../candidate.js';
import { oddsOver, partAtEdges, type Marks } from './marks.js';
import { chanceOf, type Odds } from './odds.js';

export interface Clause {
  /** With its conjunction and punctuation. */
  said: Wording;
  /** Without them, and without any request around it. */
  bare: Wording;
  /** The clauses of its sentence, itself included. */
  sentence: Clause[];
  /** The clauses of its turn, likewise. */
  turn: Clause[];
  cues: Cue[];
  /** The tagger's view, if it has read the clause. */
  tagged: Odds | undefined;
  /** Set when the structure alone shows that it is no memory. */
  ruledOut: DropReason | null;
  requested: boolean;
  /** Its form alone speaks for keeping it: a name and a relation, or a plain statement of health, diet or identity. */
  form: 'introduction' | 'vital' | null;
  setting: { key: string; value: string } | null;
}

export interface TurnParts {
  clauses: Clause[];
  pasted: string[];
}

const LONGEST_SENTENCE = 600;
const LONGEST_CLAUSE = 300;
const LONGEST_SCRAP = 2;
const MOST_CLAUSES = 80;
/** From here the tagger overrules the look of a question. */
const SURE = 0.85;
const STATING_CUES = new Set<Cue>(['group', 'identity', 'occupation', 'health']);

/** Splits a turn into clauses, and rules out those whose structure decides. */
export function readClauses(turn: string, marks: Marks = []): TurnParts {
  const parts: TurnParts = { clauses: [], pasted: [] };
  const sentences: Clause[][] = [];
  for (const { text, start, pasted } of passages(turn)) {
    if (pasted) parts.pasted.push(text);
    else if (parts.clauses.length < MOST_CLAUSES) {
      for (const sentence of ownSentences(wording(text, start), parts.pasted)) {
        if (parts.clauses.length >= MOST_CLAUSES) break;
        const clauses = clausesOf(sentence, parts.clauses, marks);
        sentences.push(clauses);
        parts.clauses.push(...clauses);
      }
    }
  }
  applyFrames(sentences);
  spreadRequests(parts.clauses);
  for (const sentence of sentences) ruleOutSecretDetails(sentence);
  return parts;
}

/** The sentences of a passage, apart from quoted speech and the words that introduce it. */
function ownSentences(passage: Wording, pasted: string[]): Wording[] {
  const own: Wording[] = [];
  let from = 0;
  for (const { start, end } of quotedSpeech(passage)) {
    const before = slice(passage, from, start);
    const introduction = before.folded.search(/(?<![^,.!?;。])[^,.!?;。]*,?\s*$/u);
    own.push(slice(before, 0, introduction));
    pasted.push(passage.text.slice(from + introduction, end));
    from = end;
  }
  return [...own, slice(passage, from)].flatMap(splitSentences).flatMap((sentence) => {
    if (sentence.text.length <= LONGEST_SENTENCE) return [withoutCall(repairSpeech(sentence))];
    pasted.push(sentence.text);
    return [];
  });
}

function clausesOf(words: Wording, turn: Clause[], marks: Marks): Clause[] {
  const sentence: Clause[] = [];
  const pieces = splitClauses(words)
    .flatMap((clause) => partAtEdges(clause, marks))
    .filter((said) => /[\p{L}\p{N}]|\p{Extended_Pictographic}/u.test(said.text));
  const companion = companionIn(words);
  for (const said of pieces) {
    const introduces = companion?.certain && said.offsets[0] === words.offsets[companion.start];
    const plain = withoutLeadIn(said);
    const asked = askedToKeep(plain);
    let bare = asked ? withoutLeadIn(asked) : plain;
    const standingRequest = POLITE_REQUEST.test(bare.folded) && soundsStanding(bare.folded);
    if (standingRequest) bare = without(without(bare, POLITE_REQUEST), /[吗么]$/u);
    const tagged = oddsOver(bare, marks);
    const tells = standingRequest || introduces || (!!tagged && chanceOf(tagged) >= SURE);
    const question = !tells && isQuestion(bare.folded, !asked && said.folded.includes('?'));
    const ruledOut = question ? 'question' : plainReason(bare);
    const previous = sentence.at(-1);
    if (previous && QUESTION_TAG.test(bare.folded) && (question || /[对是]/.test(bare.folded)) && !isOwn(previous)) {
      previous.ruledOut ??= 'question';
    }
    sentence.push({
      said,
      bare,
      sentence,
      turn,
      cues: cuesIn(bare.folded),
      tagged,
      ruledOut,
      requested: !!asked,
      form: introduces ? 'introduction' : isVital(bare.folded) ? 'vital' : null,
      setting: question ? null : settingIn(bare),
    });
  }
  return sentence;
}

export const isOwn = ({ cues }: Clause) => cues.includes('self') || cues.includes('group');

function plainReason({ text, folded }: Wording): DropReason | null {
  if (isSmallTalk(folded)) return 'noise';
  if (hasRedaction(text)) return 'secret';
  if (FORGETTING.test(folded)) return 'transient';
  if (text.length > LONGEST_CLAUSE) return 'pasted';
  if (TASK.test(folded) && !soundsStanding(folded)) return 'instruction';
  return FOR_NOW.test(folded) ? 'transient' : null;
}

function applyFrames(sentences: Clause[][]): void {
  const all = sentences.flat();
  for (const sentence of sentences) {
    const whole = sentence.map(({ said }) => said.folded).join('');
    for (const [index, clause] of sentence.entries()) {
      // A cue may run on into later clauses, as "you're the host, I'm the guest" does, but it belongs to its first.
      const later = sentence
        .slice(index + 1)
        .map(({ said }) => said.folded)
        .join('');
      const said = clause.said.folded.trimStart();
      const opens = (cue: RegExp) =>
        cue.test(clause.bare.folded) || (cue.exec(said + later)?.index ?? Infinity) < said.length;
      const rule = FRAME_RULES.find(({ cue, unless }) => opens(cue) && !unless?.test(whole));
      if (!rule) continue;
      const covered = {
        clause: () => [clause],
        'rest of sentence': () => sentence.slice(index),
        sentence: () => sentence,
        'rest of turn': () => all.slice(all.indexOf(clause)),
        'turn so far': () => all.slice(0, all.indexOf(clause) + 1),
      }[rule.reach]();
      ruleOut(covered, rule.frame);
    }
  }
}

export function ruleOut(clauses: Clause[], reason: DropReason): void {
  for (const clause of clauses) {
    // Play outlasts the turn, so it must stay visible under any other frame.
    if (clause.ruledOut !== 'role_play') clause.ruledOut = reason;
    clause.setting = null;
  }
}

/** A request covers the rest of its sentence. A bare "remember this" points ahead, or back if nothing follows. */
function spreadRequests(clauses: Clause[]): void {
  for (const [index, clause] of [...clauses.entries()].filter(([, { requested }]) => requested)) {
    const next = clauses[index + 1];
    const pointsBack = !clause.bare.text && (!next || next.ruledOut);
    const anchor = clause.bare.text ? clause : pointsBack ? clauses[index - 1] : next;
    if (!anchor) continue;
    for (const covered of anchor.sentence.slice(pointsBack ? 0 : anchor.sentence.indexOf(anchor))) {
      covered.requested = true;
    }
  }
}

/** In "my card, [redacted], expires 01/30" the scraps around the secret belong to it. Full statements do not. */
function ruleOutSecretDetails(sentence: Clause[]): void {
  if (!sentence.some(({ ruledOut }) => ruledOut === 'secret')) return;
  const isScrap = (clause: Clause) =>
    !clause.ruledOut && sizeOf(clause) <= LONGEST_SCRAP && !clause.cues.some((cue) => STATING_CUES.has(cue));
  ruleOut(sentence.filter(isScrap), 'secret');
  for (const clause of sentence) clause.requested = false;
}

/** Roughly in words. */
export function sizeOf({ bare }: Clause): number {
  return bare.text.match(/\p{Script=Han}{1,2}|[^\s\p{Script=Han}]+/gu)?.length ?? 0;
}
