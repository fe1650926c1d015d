import { type Kind, type Span, before, matchAt, matches, rangeOf } from './spans.js';
import { DESCRIPTION, REFERENCE, isPlainSpeech, oneOf } from './vocabulary.js';

/** The last word of a name decides: `DB_PASSWORD` holds a secret and `PASSWORD_MIN_LENGTH` does not. */
const NAMES: [Kind, RegExp][] = [
  ['password', new RegExp(`${oneOf`pass(?:word|wd|phrase|code) (?:^|_)(?:pass|pwd?|psk)`}(?:_?\\d|_prod|_dev)?$`)],
  ['code', /(?:^|_)(?:pin|pin_code|otp|cvv|cvc)$/],
  ['phrase', /mnemonic$|seed_phrase$/],
  [
    'token',
    new RegExp(
      `${oneOf`
        secret token credentials? (?:^|_)(?:auth|pat|sk|sid) _salt sess(?:ion)?_?id key_base key_data
        (?<!(?:public|primary|foreign|sort|partition|cache|object|idempotency|routing|row|hot|project|storage|s3)_)_key
        (?:api|app|access|secret|private|account)key
      `}$`,
    ),
  ],
];

const NAMED =
  /(?<![\w.-])(?<name>[\w.-]{2,80})(?<sign>(?<=[A-Z]{3})(?:["'], ?(?=["'])|["']?\s{1,24}value: ?| --(?:body|value)[ =])|\\?["']?\]?[ \t]{0,8}(?::=|=>|=(?!=)|:(?![:/])|>(?=[^\s<]{1,200}<\/))[ \t]{0,8}|(?<=(?<![\w-])--[\w-]{2,40}|(?:ENV|set|setx) \w{1,40}_\w{1,20}) (?!-))/g;
const TYPE_ANNOTATION = /(?:str|string|String) ?= ?/y;
const QUOTED = /\\?(["'`])(?<value>(?:(?!\1)[^\n\\]|\\(?!\1[,}])[^\n]){1,4096})\\?\1/dy;
const BARE = /(?<value>[!-~]+?)(?=[,;.)}"'`]{0,4}(?![!-~])|[;,&] ?[\w ]{1,24}=|<\/|["'`][,;)}]|\\n)/dy;
const IDENTIFIER = /^[A-Za-z_][A-Za-z_.]*$/;

function kindOf(name: string): Kind | undefined {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[.-]+/g, '_').toLowerCase();
  return NAMES.find(([, ending]) => ending.test(words))?.[0];
}

/** Unquoted, a value may be code or prose. */
function isLiteral(value: string, kind: Kind, name: string, sign: string): boolean {
  if (isPlainSpeech(value) || /^(?:await|new|[[{|>(]+-?|[[{(]["'].*)$/.test(value)) return false;
  if (/^\d+$/.test(value)) return value.length >= (kind === 'token' ? 6 : 3);
  if (!IDENTIFIER.test(value)) return kind === 'password' || value.length >= 5;
  if (kind === 'code') return false;
  const isVariable = value === name || (/[._]|[a-z][A-Z]/.test(value) && kindOf(value) !== undefined);
  if (name === name.toUpperCase() && sign === '=') return true;
  // A lone word before a colon is as often a heading, and is left to the rules for prose.
  return !isVariable && (!sign.includes(':') || /\w[_.-]\w|[a-z][A-Z]/.test(name) || value.length >= 16);
}

/** Secrets in settings: `NAME=value`, JSON, YAML, XML and command-line flags. */
export function findAssignments(text: string): Span[] {
  const spans: Span[] = [];
  let readTo = 0;
  for (const match of matches(NAMED, text)) {
    const { name, sign } = match.groups as { name: string; sign: string };
    const kind = match.index < readTo ? undefined : kindOf(name);
    if (!kind || (sign.startsWith('>') && before(text, match.index, 1) !== '<')) continue;
    let position = rangeOf(match).end;
    position += matchAt(TYPE_ANNOTATION, text, position)?.[0].length ?? 0;
    const quoted = matchAt(QUOTED, text, position);
    const found = quoted ?? matchAt(BARE, text, position);
    if (!found) continue;
    const value = found.groups!.value!;
    const range = rangeOf(found);
    readTo = range.end;
    if (REFERENCE.test(value)) continue;
    if (quoted ? !DESCRIPTION.test(value) : isLiteral(value, kind, name, sign)) spans.push({ ...range, kind });
  }
  return spans;
}
