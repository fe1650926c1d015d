// Usage: node bench/extraction/score.mjs [CASES.jsonl] [--lexical]
// Runs redaction and the built default extractor on each case, with no database. Prints each miss, then the scores.
// Conflicts are not settled here, so an update passes when both values are extracted and the new memory omits the old.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { redactTurns } from '#libs/language/secrets/index.js';
import { extractByRules } from '#libs/pipeline/extract/rules/index.js';
import { cachedEmbedder } from '../../training/embedder.mjs';

const TIMEZONE = 'Asia/Shanghai';
const SOME_DAY = '2031-03-05T02:00:00Z';
const RULES = { contactDetails: true, confidentialTerms: [] };

const scrambled = (seed, length) => createHash('sha512').update(seed).digest('hex').slice(0, length);
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
/** The cases hold placeholders, so that no file looks as if it leaked a key. */
const TOKENS = {
  GITHUB_TOKEN: `ghp_${scrambled('github', 36)}`,
  AWS_KEY: `AKIA${scrambled('aws', 16)
    .toUpperCase()
    .replace(/[0189]/g, 'Q')}`,
  OPENAI_KEY: `sk-proj-${scrambled('openai', 64)}`,
  JWT: [encoded({ alg: 'HS256' }), encoded({ sub: 'test' }), scrambled('jwt', 43)].join('.'),
};

const mentions = (texts, piece) => texts.some((text) => text.toLowerCase().includes(piece.toLowerCase()));
const contentsOf = (items) => items.map(({ content }) => content);
const dayOf = ({ start }) => new Date(start).toLocaleDateString('sv-SE', { timeZone: TIMEZONE });

async function extract(session, at, embedder) {
  const turns = redactTurns(session, RULES).map((content, index) => {
    return { id: `t${index}`, role: session[index].role, name: null, content, at, timezone: TIMEZONE };
  });
  return { turns, ...(await extractByRules({ turns, earlier: [], project: null }, embedder?.tagger)) };
}

function faultOf({ kind, want, not, date }, sessions) {
  const candidates = sessions.flatMap((session) => session.candidates);
  const lacking = want.find((piece) => !mentions(contentsOf(candidates), piece));
  if (lacking) return `lacks "${lacking}"`;
  if (kind === 'drop' && candidates.some(({ standing }) => standing)) return 'kept';
  if (kind === 'event' && !candidates.some(({ event }) => event && dayOf(event) === date)) return `not on ${date}`;
  if (kind === 'update' && !not.every((old) => mentions(contentsOf(sessions[0].candidates), old))) return 'no old side';
  const { turns, candidates: latest } = sessions.at(-1);
  const visible = kind === 'update' ? latest : kind === 'secret' ? [...candidates, ...turns] : candidates;
  const unwanted = not.find((piece) => mentions(contentsOf(visible), piece));
  return unwanted && `holds "${unwanted}"`;
}

const { values, positionals } = parseArgs({ options: { lexical: { type: 'boolean' } }, allowPositionals: true });
const embedder = values.lexical ? null : cachedEmbedder();
const file = readFileSync(positionals[0] ?? new URL('development.jsonl', import.meta.url), 'utf8');
const outcomes = {};
for (const line of file.trim().split('\n')) {
  const row = JSON.parse(line.replace(/\{\{(\w+)\}\}/g, (_, name) => TOKENS[name]));
  const sessions = [];
  for (const session of row.sessions) sessions.push(await extract(session, new Date(row.at ?? SOME_DAY), embedder));
  const fault = faultOf(row, sessions);
  if (fault) console.log(row.id, fault, JSON.stringify(sessions.flatMap(({ candidates }) => contentsOf(candidates))));
  (outcomes[row.kind] ??= []).push(!fault);
}
await embedder?.close();
for (const [kind, all] of Object.entries(outcomes)) {
  console.log(`${kind}: ${all.filter(Boolean).length} of ${all.length}`);
}
