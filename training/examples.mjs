// Usage: node training/examples.mjs FILE
// Turns the labelled data into token ids and targets, with the tokenizer and the heads that the service uses.
import { createHash } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { matterOf } from '#libs/language/text/index.js';
import { createLogger } from '#libs/platform/log.js';
import { DEFAULT_EMBEDDING_MODEL, DEFAULT_MODEL_REVISION } from '#libs/platform/models/local/default-model.js';
import { prepareLocalModel } from '#libs/platform/models/local/local-model.js';
import { segmentsOf } from '#libs/platform/models/local/segments.js';
import { loadTokenizer } from '#libs/platform/models/local/tokenizer.js';
import { clausesOf } from '#libs/understanding/local/clauses.js';
import {
  HEAD_WIDTHS,
  KINDS,
  LASTING_KINDS,
  OWNERS,
  pairOf,
  RELATIONS,
  SEGMENTS,
} from '#libs/understanding/local/heads.js';
import { crossed } from './crossing.mjs';
import { readAttributes, readConversations, readPairs, readRelations, readSingleTurns } from './labels.mjs';
import { lehmer } from './random.mjs';

/** Of 256. All the pairs of one memory fall on the same side. */
const HELD_OUT = 10;
/** Most memories that a statement is compared with are on another matter, and the written pairs have none of those. */
const UNRELATED_SHARE = 0.12;
/** The written conversations mostly start afresh, while a real turn mostly follows talk on another matter. */
const JOINED_SHARE = 0.2;
/** Each pass takes a share of them, and so meets few twice. */
const CROSSINGS_OF_EACH = 6;
const UNLABELLED = -1;
/** Most of the data is written to be hard, and a model that sees little else distrusts the obvious. So these count more. */
const PLAIN = /^(plain|common|contrasts)-/;
/** These files have talk of work whose steps are not marked, so their unmarked words may be any of those. */
const WORK_UNMARKED = /^(code|design|office|terse)-/;
const STEPS_OF_WORK = ['goal', 'task', 'blocked', 'done', 'problem', 'finding', 'confirm', 'refute'];
const KEPT_KINDS = [...LASTING_KINDS, 'event'];
/** Their spans say whose they are, and have a lead wherever they need one. */
const DETAILED_KINDS = [...KEPT_KINDS, 'forget', 'remind', 'cancel'];

/** A target is a set of classes, as a bit mask, since a coarse label allows several. */
const maskOf = (all, allowed) => allowed.reduce((mask, name) => mask + 2 ** all.indexOf(name), 0);
const isHeldOut = (text) => createHash('sha256').update(text).digest()[0] < HELD_OUT;
const covers = (span, token) => span.start < token.end && (token.start + token.end) / 2 < span.end + 0.25;

function readFolder(name, read) {
  const folder = fileURLToPath(new URL(`data/${name}/`, import.meta.url));
  const faults = (fault) => console.error(fault);
  return readdirSync(folder)
    .sort()
    .flatMap((file) => read(folder + file, faults).map((each) => ({ ...each, file })));
}

function kindsOf(span, coarse, file) {
  if (span) return span.kind === 'lasting' ? LASTING_KINDS : [span.kind];
  return coarse
    ? KINDS.filter((kind) => !KEPT_KINDS.includes(kind))
    : ['none', ...(WORK_UNMARKED.test(file) ? STEPS_OF_WORK : [])];
}

function conversationExample(tokenizer, { turns, coarse, file, foreign = false }) {
  const tokens = tokenizer.locate(turns.map(({ text }) => text));
  const rangeOf = (part, span) => {
    const inside = (token) => token.part === part && covers(span, token);
    return [tokens.findIndex(inside), tokens.findLastIndex(inside)];
  };
  const unlabelled = () => tokens.map(() => UNLABELLED);
  const example = {
    ids: tokens.map(({ id }) => id),
    segments: tokens.map(({ part }) => SEGMENTS[turns[part].role]),
    kind: tokens.map(({ start, end }) => (start < end ? maskOf(KINDS, kindsOf(undefined, coarse, file)) : 0)),
    owner: tokens.map(() => 0),
    begins: unlabelled(),
    omitted: unlabelled(),
    asked: unlabelled(),
    foreign: tokens.map(() => Number(foreign)),
    leads: [],
    heldOut: isHeldOut(turns[0].text),
    plain: PLAIN.test(file),
  };
  for (const [part, { spans }] of turns.entries()) {
    for (const span of spans) {
      const [first, last] = rangeOf(part, span);
      if (first < 0) continue;
      const detailed = !coarse && DETAILED_KINDS.includes(span.kind);
      for (let at = first; at <= last; at++) {
        example.kind[at] = maskOf(KINDS, kindsOf(span));
        example.begins[at] = Number(at === first);
        if (!detailed) continue;
        example.owner[at] = maskOf(OWNERS, [span.whose]);
        example.omitted[at] = Number(span.omitted.some((words) => covers(words, tokens[at])));
        example.asked[at] = Number(span.asked);
      }
      const lead = span.lead ? rangeOf(span.lead.turn, span.lead) : [0, 0];
      if ((detailed || span.lead) && lead[0] >= 0) example.leads.push([first, last, ...lead]);
    }
  }
  return example;
}

/** Talk that sets no scene and brings in nobody, so that what follows it reads the same. */
const isNeutral = ({ turns }) =>
  turns.every(({ spans }) => spans.every(({ kind, whose }) => LASTING_KINDS.includes(kind) && whose !== 'other'));

/** Some conversations are put behind the one before them. */
function partlyJoined(conversations) {
  const random = lehmer(2);
  const all = [];
  for (const next of conversations) {
    const last = all.at(-1);
    const fits =
      last && last.foreign === next.foreign && isHeldOut(last.turns[0].text) === isHeldOut(next.turns[0].text);
    if (fits && isNeutral(last) && random() < JOINED_SHARE) {
      const shifted = (span) => ({
        ...span,
        lead: span.lead && { ...span.lead, turn: span.lead.turn + last.turns.length },
      });
      last.turns.push(...next.turns.map((turn) => ({ ...turn, spans: turn.spans.map(shifted) })));
    } else all.push(next);
  }
  return all;
}

/** The service reads a turn before its answer is there. */
function withoutLastAnswer(conversation) {
  const last = conversation.turns.findLastIndex(({ role, spans }) => role === 'user' || spans.length);
  return last < 0 ? conversation : { ...conversation, turns: conversation.turns.slice(0, last + 1) };
}

function pairExample(tokenizer, { earlier, later, relation, outdated, file }) {
  const tokens = tokenizer.locate([earlier, later]);
  return {
    ids: tokens.map(({ id }) => id),
    segments: segmentsOf(tokens, pairOf(earlier, later)),
    relation: maskOf(RELATIONS, relation === 'changes' ? ['replaces', 'amends'] : [relation]),
    outdated: tokens.map((token) => (outdated && token.part === 0 ? Number(covers(outdated, token)) : UNLABELLED)),
    heldOut: isHeldOut(earlier),
    plain: PLAIN.test(file),
  };
}

/** A request to forget that points back means the words that it points at, and nothing that the user said in another sentence. */
function pairsOfRequests({ turns, file }) {
  const marked = turns.flatMap(({ spans }, turn) => spans.map((span) => ({ ...span, turn })));
  const wordsOf = ({ turn, start, end }) => turns[turn].text.slice(start, end);
  const stated = marked.filter(({ kind }) => KEPT_KINDS.includes(kind));
  return marked
    .filter(({ kind, lead }) => kind === 'forget' && lead)
    .flatMap(({ lead, ...request }) => {
      const isMeant = ({ turn, start, end }) => turn === lead.turn && start < lead.end && lead.start < end;
      const talk = turns
        .slice(0, request.turn)
        .flatMap(({ role, text }, turn) => (role === 'user' ? clausesOf(text).slice(turn === lead.turn ? -1 : 0) : []))
        .filter(
          (clause) => ![lead, ...stated].map(wordsOf).some((words) => words.includes(clause) || clause.includes(words)),
        );
      const later = wordsOf(request);
      // "Forget that" names nothing, and the service goes by where it stands.
      const relation = matterOf(later).length ? 'forgets' : 'both';
      const others = [...stated.filter((span) => !isMeant(span)).map(wordsOf), ...talk.slice(-2)];
      return [
        { earlier: wordsOf(stated.find(isMeant) ?? lead), later, relation, file },
        ...others.map((earlier) => ({ earlier, later, relation: 'both', file })),
      ];
    });
}

/** Each later statement beside a memory written some way off in the same file: in its language, and on another matter. */
function unrelatedPairs(pairs) {
  const random = lehmer(1);
  return pairs.flatMap(({ later }, index) => {
    const other = pairs[(index + 100 + Math.floor(random() * 400)) % pairs.length];
    return random() < UNRELATED_SHARE ? [{ earlier: other.earlier, later, relation: 'both' }] : [];
  });
}

const options = { model: DEFAULT_EMBEDDING_MODEL, log: createLogger('info') };
const { tokenizerPath } = await prepareLocalModel(options, new AbortController().signal);
const tokenizer = await loadTokenizer(tokenizerPath, Infinity);
const conversations = (all) =>
  all.map((conversation) => conversationExample(tokenizer, withoutLastAnswer(conversation)));
const pairs = (all) => [...all, ...unrelatedPairs(all)].map((pair) => pairExample(tokenizer, pair));
const written = partlyJoined(readFolder('conversations', readConversations));
const attributes = readFolder('attributes', readAttributes).flatMap((each) =>
  Array(PLAIN.test(each.file) ? 3 : 1).fill(each),
);
const random = lehmer(3);
const crossings = Array.from({ length: CROSSINGS_OF_EACH }, () =>
  attributes.flatMap((each) => crossed(each, random)),
).flat();

const examples = {
  base: DEFAULT_EMBEDDING_MODEL,
  revision: DEFAULT_MODEL_REVISION,
  heads: HEAD_WIDTHS,
  segments: Object.keys(SEGMENTS).length,
  kept: maskOf(KINDS, KEPT_KINDS),
  changes: maskOf(RELATIONS, ['replaces', 'amends']),
  coarse: [...conversations(readFolder('turns', readSingleTurns)), ...pairs(readFolder('pairs', readPairs))],
  crossed: crossings.map((pair) => pairExample(tokenizer, pair)),
  fine: [
    ...conversations(written),
    ...pairs(readFolder('relations', readRelations)),
    ...pairs(readFolder('conversations', readConversations).flatMap(pairsOfRequests)),
  ],
};
writeFileSync(process.argv[2], JSON.stringify(examples));
