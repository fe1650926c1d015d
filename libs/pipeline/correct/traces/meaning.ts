import type { Embeddings } from '#libs/memory/index.js';
import { SECOND } from '#libs/platform/clock.js';
import { dot } from '#libs/platform/models/index.js';
import type { Fact } from './fact.js';
import type { Similarity } from './finder.js';

const WAIT = 20 * SECOND;
const BATCH = 64;

/** Models differ in the cosine that they give unrelated sentences. These show where that lies for each fact. */
const UNRELATED = ['The ladder is behind the shed', 'You could round the total up', '窗外的云慢慢散开了'];

/** Compares clauses with facts by their embeddings. Use it outside transactions. */
export class Meaning {
  private readonly vectors = new Map<string, Float32Array>();
  private failed = false;

  constructor(private readonly embeddings: Embeddings) {}

  /** Runs `work` once to learn what it compares, and again with the answers. */
  async comparing<T>(work: (similarity: Similarity) => T): Promise<T> {
    const asked = new Set<string>();
    const unaided = work((clause, fact) => void asked.add(clause).add(fact.text));
    if (!asked.size || !(await this.learn([...UNRELATED, ...asked]))) return unaided;
    return work((clause, fact) => this.similarity(clause, fact));
  }

  /** None if there is no model. */
  async vectorsOf(texts: string[]): Promise<Float32Array[]> {
    return (await this.learn(texts)) ? texts.map((text) => this.vectors.get(text)!) : [];
  }

  private similarity(clause: string, { text }: Fact): number | undefined {
    const [own, fact] = [this.vectors.get(clause), this.vectors.get(text)];
    if (!own || !fact) return undefined;
    const floor = Math.max(0, Math.min(...UNRELATED.map((each) => dot(this.vectors.get(each)!, fact))));
    return (dot(own, fact) - floor) / (1 - floor);
  }

  /** A model that has failed once is not waited for again. */
  private async learn(texts: string[]): Promise<boolean> {
    const missing = texts.filter((text) => !this.vectors.has(text));
    for (let from = 0; from < missing.length && !this.failed; from += BATCH) {
      const embedded = await this.embeddings.tryEmbed(missing.slice(from, from + BATCH), 'document', WAIT);
      for (const [text, vector] of embedded?.vectors ?? []) this.vectors.set(text, vector);
      this.failed = !embedded;
    }
    return !this.failed;
  }
}
