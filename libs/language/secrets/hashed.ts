import { createHmac } from 'node:crypto';
import type { Dictation } from './dictation.js';
import type { Kind, Span } from './spans.js';

export interface Secret {
  /** Folded, as the rules read it. */
  value: string;
  kind: Kind;
}

export type SecretHash = {
  kind: Kind;
  length: number;
  /** Sixteen bits of a fast hash, which spare a long text an HMAC for each of its words. */
  checksum: number;
  hmac: string;
};

/** Bounds the work done for each word of a text. */
const MOST_KEPT = 100;
/** What people repeat bare. A pasted file of tokens must not push these out. */
const SPOKEN_KINDS: Kind[] = ['password', 'code', 'phrase'];

const hmacOf = (key: Buffer, text: string) => createHmac('sha256', key).update(text).digest();
const isLetterOrDigit = (code: number) => (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
const splitsWord = (text: string, at: number) =>
  at > 0 && at < text.length && isLetterOrDigit(text.charCodeAt(at - 1)) && isLetterOrDigit(text.charCodeAt(at));

/** Both hashes under one key. The checksum is a polynomial hash, so one pass gives it for any stretch of a text. */
class Hasher {
  private readonly base: number;
  private readonly powers = [1];

  constructor(private readonly key: Buffer) {
    this.base = hmacOf(key, '').readInt32BE() | 1;
  }

  hmac(value: string): string {
    return hmacOf(this.key, value).toString('base64url', 0, 16);
  }

  checksums(text: string): (start: number, length: number) => number {
    const { base, powers } = this;
    const prefixes = new Int32Array(text.length + 1);
    for (let at = 0; at < text.length; at++) prefixes[at + 1] = Math.imul(prefixes[at]! + text.charCodeAt(at), base);
    return (start, length) => {
      while (powers.length <= length) powers.push(Math.imul(powers.at(-1)!, base));
      return (prefixes[start + length]! - Math.imul(prefixes[start]!, powers[length]!)) >>> 16;
    };
  }
}

/** The secrets of a session's earlier requests, known only by their hashes. */
export class HashedSecrets {
  private made?: Hasher[];

  /** The first key hashes, and any may match. `session` names the session, so that no two hash a secret alike. */
  constructor(
    private readonly keys: Buffer[],
    private readonly session: string,
    public hashes: SecretHash[] = [],
  ) {}

  add(secrets: Secret[]): void {
    const added = mostWorthKeeping(secrets.toReversed()).map(({ value, kind }) => {
      const hasher = this.hashers[0]!;
      const { length } = value;
      return { kind, length, checksum: hasher.checksums(value)(0, length), hmac: hasher.hmac(value) };
    });
    const older = this.hashes.filter(({ hmac }) => !added.some((each) => each.hmac === hmac));
    this.hashes = mostWorthKeeping([...added, ...older]);
  }

  /** `text` is folded, and in lower case. */
  find(text: string, dictations: Dictation[]): Span[] {
    if (!this.hashes.length) return [];
    const spelledOut = dictations.filter(({ start, end, typed }) => typed !== text.slice(start, end));
    return this.hashers.flatMap((hasher) => [
      ...this.written(hasher, text),
      ...spelledOut.flatMap(({ start, end, typed }) => {
        const { length } = typed;
        const alike = this.hashes.filter((hash) => hash.length === length);
        const checksum = alike.length && hasher.checksums(typed)(0, length);
        const known = alike.find((hash) => hash.checksum === checksum && hash.hmac === hasher.hmac(typed));
        return known ? { start, end, kind: known.kind } : [];
      }),
    ]);
  }

  private written(hasher: Hasher, text: string): Span[] {
    const checksumAt = hasher.checksums(text);
    const lengths = [...new Set(this.hashes.map(({ length }) => length))].sort((a, b) => a - b);
    const checksums = new Set(this.hashes.map(({ length, checksum }) => (length << 16) | checksum));
    const byHmac = new Map(this.hashes.map((hash) => [hash.hmac, hash]));
    // A text may repeat one value many thousand times.
    const hmacs = new Map<string, string>();
    const spans: Span[] = [];
    for (let start = 0; start < text.length; start++) {
      if (text[start] === ' ' || splitsWord(text, start)) continue;
      for (const length of lengths) {
        const end = start + length;
        if (end > text.length) break;
        if (splitsWord(text, end) || !checksums.has((length << 16) | checksumAt(start, length))) continue;
        const value = text.slice(start, end);
        if (!hmacs.has(value)) hmacs.set(value, hasher.hmac(value));
        const known = byHmac.get(hmacs.get(value)!);
        if (known) spans.push({ start, end, kind: known.kind });
      }
    }
    return spans;
  }

  private get hashers(): Hasher[] {
    return (this.made ??= this.keys.map((key) => new Hasher(hmacOf(key, this.session))));
  }
}

function mostWorthKeeping<Each extends { kind: Kind }>(newestFirst: Each[]): Each[] {
  const rank = ({ kind }: Each) => Number(!SPOKEN_KINDS.includes(kind));
  return newestFirst.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_KEPT);
}
