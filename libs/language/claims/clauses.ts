import type { Term } from './claim.js';
import type { Mark } from './lexicon/index.js';
import { about, marked, type Word } from './words.js';

/** A word in its place in a clause. Content words are those with a key. */
export type Placed = Word & Pick<Term, 'role' | 'phrase' | 'clause' | 'link' | 'denied'> & { item?: boolean };
export type Clause = Placed[];

const RELATIONS: Mark[] = ['is', 'called', 'uses', 'holds', 'does', 'has', 'likes', 'prefers', 'dislikes'];
export const PREDICATES: Mark[] = [...RELATIONS, 'switch', 'quit', 'not', 'replaces', 'replaced', 'rule', 'decided'];
const LINKS: Mark[] = ['called', 'holds', 'uses', 'is', 'switch', 'from', 'indefinite', 'does', 'has', 'preposition'];
const INSIDE_PHRASE = /^(['’]s|的|um|uh|嗯|呃|那个)$/;
const COVERB = /^[在对對由归歸把]$/;
const EXCHANGE = /^(swapped|traded|ditched|dropped|left)/i;

export const contentOf = (words: Placed[]) => words.filter((word) => word.key !== undefined);

/** Splits words into clauses, and finds in each the subject, the value and the purpose. */
export function readClauses(words: Word[]): Clause[] {
  let phrase = 0;
  const clauses = split(words).map((members, clause) => place(members, clause, () => ++phrase));
  for (const clause of clauses) {
    for (const word of clause.filter((_, at) => isLabel(clause, at)))
      Object.assign(word, { kind: 'label', name: true });
  }
  markLists(clauses);
  return clauses;
}

/** A list with commas arrives as clauses that have no verb, so it is followed back from its "and". */
function markLists(clauses: Clause[]) {
  let runsBack = false;
  for (const clause of clauses.toReversed()) {
    const content = contentOf(clause);
    const items = clause.flatMap((word, at) =>
      marked(word, 'and') && !joinsOneThing(clause, at)
        ? [contentOf(clause.slice(0, at)).at(-1), contentOf(clause.slice(at))[0]]
        : [],
    );
    if (runsBack) items.push(content.at(-1));
    for (const word of content) if (items.some((item) => item?.phrase === word.phrase)) word.item = true;
    runsBack = content.length > 0 && content.every((word) => word.item && word.role === 'subject');
  }
}

/** A denial lists with "or", so "I don't like fish and chips" is about one dish. Names and allergens are still several. */
function joinsOneThing(clause: Clause, at: number): boolean {
  const front = clause.slice(0, at);
  if (clause[at]!.text !== 'and' || front.at(-1)?.name) return false;
  const denies = front.some((word) => marked(word, 'not', 'dislikes', 'quit'));
  return denies && !front.some((word) => about(word, 'many', 'health'));
}

function split(words: Word[]): Word[][] {
  const clauses: Word[][] = [[]];
  words.forEach((word, at) => {
    const next = words[at + 1];
    const opensClause = marked(next, 'self', 'group', 'my', 'our', 'now', ...PREDICATES) || next?.cues.before;
    if (marked(word, 'clause') || word.text === '-' || (marked(word, 'and') && opensClause)) clauses.push([]);
    else clauses.at(-1)!.push(word);
  });
  return clauses.filter((clause) => clause.length > 0);
}

function isPredicate(word: Word, previous: Word | undefined): boolean {
  if (word.cues.before || word.cues.maybeBefore || marked(word, ...PREDICATES)) return true;
  if (word.han) return marked(word, 'from') || COVERB.test(word.text) || about(word, 'many');
  // The tagger takes a leading "Deploys" or "Billing" for a verb.
  const leading = !previous || marked(previous, 'my', 'our') || /^the$/i.test(previous.text);
  return (word.pos === 'VERB' && !word.name && !leading) || marked(word, 'self', 'group');
}

function place(words: Word[], clause: number, nextPhrase: () => number): Clause {
  // A clause that is only a name, as in "a new gym, Anytime Fitness", is a value.
  let said = clause > 0 && words.every((word) => word.name || marked(word, 'filler'));
  let purpose = false;
  let link: Mark | undefined;
  let phrase = nextPhrase();
  return words.map((word, at) => {
    const previous = words[at - 1];
    const predicate = isPredicate(word, previous);
    if (word.text === 'for' && words.slice(0, at).some((verb) => EXCHANGE.test(verb.text))) link = 'switch';
    else if (marked(word, 'purpose')) purpose = true;
    else if (predicate && (!said || marked(word, ...LINKS))) [said, purpose] = [true, false];

    const found = LINKS.find((mark) => marked(word, mark));
    // In "is at 9" and "moved to 10" the verb is the link.
    if (found && !(found === 'preposition' && previous?.key === undefined && link)) link = found;
    if (word.key === undefined ? !INSIDE_PHRASE.test(word.text) : predicate) phrase = nextPhrase();
    const role = purpose ? (word.pos === 'NUM' ? 'value' : 'purpose') : said ? 'value' : 'subject';
    const placed: Placed = { ...word, role, phrase, clause, link };
    if (predicate && word.key !== undefined) [phrase, link] = [nextPhrase(), undefined];
    return placed;
  });
}

/** In "Service 17" and "note number 12" the number is part of a name. In "port 8017" and "Node 22" it is a value. */
function isLabel(clause: Clause, at: number): boolean {
  const number = clause[at]!;
  if (number.kind !== 'number') return false;
  const beside = (word: Placed | undefined) => (word?.phrase === number.phrase && word.key ? word : undefined);
  const noun = beside(clause[clause[at - 1]?.key === 'number' ? at - 2 : at - 1]);
  const next = beside(clause[at + 1]);
  const inSubject = number.role === 'subject';
  if (/^[#第]/.test(clause[at - 1]?.text ?? '') || (inSubject && next && /[号號]$/.test(number.text))) return true;

  const hasUnit = /[^\d.,a-z号號 -]/i.test(number.text) || (about(next, 'measure') && (next!.han || !noun));
  if (hasUnit || (next && !(inSubject && noun))) return false;
  if (inSubject && !next && contentOf(clause.slice(at)).some((word) => word.role === 'value')) return true;
  if (!noun) return inSubject && number.link !== 'preposition';
  const versioned = noun.kind !== undefined || (noun.name && !inSubject && noun.link !== 'preposition');
  return !about(noun, 'measure') && !versioned;
}
