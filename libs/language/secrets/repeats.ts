import { withoutCoincidences } from './coincidences.js';
import type { Dictation } from './dictation.js';
import type { HashedSecrets, Secret } from './hashed.js';
import { type Kind, type Span, MASK, matches } from './spans.js';
import { HAN } from './vocabulary.js';

const WORD = new RegExp(`[A-Za-z\\d]+|[${HAN}]`, 'g');

/** Default passwords that are also the names of things. Removing them everywhere would remove facts. */
const EVERYDAY =
  /^(?:postgres(?:ql)?|mysql|redis|mongo(?:db)?|rabbitmq|minio|oracle|docker|ubuntu|admin|root|guest|user|test|demo|example|pass(?:word)?|secret|token)$/;

/** Bounds the work done for each word of a text. */
const MOST_PER_WORD = 16;

const lowerAscii = (text: string) => text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());

/** The secrets found so far in a batch, filed under their longest word, so that one pass finds any of them again. */
export class KnownSecrets {
  private readonly byWord = new Map<string, { value: string; offset: number; kind: Kind }[]>();
  private readonly lasting = new Map<string, Secret>();

  /** `session` holds those of earlier batches. */
  constructor(private readonly session?: HashedSecrets) {}

  get isEmpty(): boolean {
    return this.byWord.size === 0;
  }

  /** A `guessed` span holds only for this batch, so that a wrong guess does not spread through the session. */
  learn(text: string, spans: Span[], dictations: Dictation[], guessed: ReadonlySet<Span>): void {
    const typedFrom = new Map(dictations.map(({ start, typed }) => [start, typed]));
    for (const span of spans) {
      const { start, end, kind } = span;
      if (kind === 'confidential' || kind === 'email' || end - start > 256) continue;
      const value = lowerAscii(text.slice(start, end));
      if (value.includes(MASK)) continue;
      for (const form of [value, value.replace(/!+$|<\/?private>/g, ''), typedFrom.get(start) ?? '']) {
        if (form.length < 4 || EVERYDAY.test(form)) continue;
        this.add(form, kind);
        if (!guessed.has(span) && !form.includes('private>')) this.lasting.set(form, { value: form, kind });
      }
    }
  }

  /** Hands what was learned to the session. */
  keep(): void {
    if (this.lasting.size) this.session?.add([...this.lasting.values()]);
  }

  find(text: string, dictations: Dictation[]): Span[] {
    if (this.isEmpty && !this.session?.hashes.length) return [];
    const lower = lowerAscii(text);
    const earlier = withoutCoincidences(text, this.session?.find(lower, dictations) ?? []);
    if (this.isEmpty) return earlier;
    const written = matches(WORD, lower).flatMap(({ 0: word, index }) =>
      (this.byWord.get(word) ?? [])
        .filter(({ value, offset }) => index >= offset && lower.startsWith(value, index - offset))
        .map(({ value, offset, kind }) => ({ start: index - offset, end: index - offset + value.length, kind })),
    );
    const dictated = dictations.flatMap(({ start, end, typed }) => {
      const known = this.byWord.get(typed)?.find(({ value }) => value === typed);
      return known ? { start, end, kind: known.kind } : [];
    });
    return [...written, ...dictated, ...earlier];
  }

  private add(value: string, kind: Kind): void {
    const [longest] = matches(WORD, value).sort((a, b) => b[0].length - a[0].length);
    if (!longest) return;
    const filed = this.byWord.get(longest[0]) ?? [];
    if (filed.length >= MOST_PER_WORD || filed.some((known) => known.value === value)) return;
    this.byWord.set(longest[0], [...filed, { value, offset: longest.index, kind }]);
  }
}
