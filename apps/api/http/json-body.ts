import { KinmemError } from '#libs/platform/errors.js';

const DEEPEST = 64;
const MOST_VALUES = 250_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

const invalid = (detail: string) => new KinmemError('invalid_request', `body: ${detail}`);

/** No body reads as an empty object. The parser's own message is not passed on, since it quotes the text. */
export function parseJsonBody(bytes: Buffer): unknown {
  if (!bytes.length) return {};
  const excess = excessOf(bytes);
  if (excess) throw invalid(excess);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw invalid('is not UTF-8');
    throw invalid(`is not valid JSON${/ at position \d+/.exec(error.message)?.[0] ?? ''}`);
  }
}

/** The limit that a JSON text is past, if any. It goes by the bytes, since parsing millions of `{}` takes seconds. */
export function excessOf(bytes: Buffer): string | null {
  let [depth, values] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      depth--;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT || byte === COMMA) {
      if (byte !== COMMA && ++depth > DEEPEST) return `may nest ${DEEPEST} levels`;
      if (++values > MOST_VALUES) return `may hold ${MOST_VALUES.toLocaleString('en')} values`;
    }
  }
  return null;
}
