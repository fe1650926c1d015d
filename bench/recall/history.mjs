import {
  chunksOf,
  countTerms,
  messageItem,
  SPEAKER_MARK,
  strength,
  TURNS_AFTER,
  TURNS_BEFORE,
} from '#libs/memory/index.js';
import { safeText } from '#libs/pipeline/capture/index.js';
import { weighTerms } from '#libs/pipeline/recall/match.js';
import { namedDays, POOL, readsFor, seeds } from '#libs/pipeline/recall/pool.js';
import { readQuestion } from '#libs/pipeline/recall/question.js';
import { dot } from '#libs/platform/models/index.js';
import { DEFAULT_SETTINGS as SETTINGS, redactionRules } from '#libs/tenancy/index.js';

/** One user's messages, indexed in memory. It stands in for the search SQL; all else is the product's own code. */
export class History {
  turns = [];
  #postings = new Map();
  #speakers = new Set();

  /** `vectors` is null for keywords alone. */
  static async load({ sessions }, vectors) {
    const history = new History();
    for (const { id: sessionId, at, messages } of sessions) {
      for (const [position, { id, role, name, content }] of messages.entries()) {
        const text = safeText(content, redactionRules(SETTINGS));
        const place = { sessionId, position, project: null, timezone: 'UTC', saidAt: new Date(at) };
        const record = { id, externalId: id, role, name: name === role ? null : name, content: text, ...place };
        const chunks = [];
        for (const chunk of vectors ? chunksOf(text.trim(), role) : []) chunks.push(await vectors.of(chunk));
        history.#add(record, chunks.filter(Boolean));
      }
    }
    history.vectors = vectors;
    return history;
  }

  /** What the database would hand to ranking. */
  async candidates(query, now) {
    const question = readQuestion(query, SETTINGS, { timezone: null, speakers: [...this.#speakers] }, now);
    const items = this.turns.length;
    const collection = { items, averageLength: this.turns.reduce((sum, turn) => sum + turn.length, 0) / items };
    const counts = [...question.terms.keys(), ...namedDays(question)]
      .filter((term) => this.#postings.has(term))
      .map((term) => ({ source: 'message', term, holders: this.#postings.get(term).length }));
    const terms = weighTerms(question, counts, collection);
    const byKeywords = this.#keywordHits(readsFor('message', counts, terms), collection);

    const vector = await this.vectors?.of(question.gist);
    const similarities = new Map(
      this.turns.flatMap((turn, index) =>
        vector && turn.chunks.length ? [[index, Math.max(...turn.chunks.map((chunk) => dot(chunk, vector)))]] : [],
      ),
    );
    const byMeaning = best(similarities, POOL.message.meaning);
    const around = seeds(byKeywords, byMeaning).flatMap((index) => this.#around(index));
    const found = [...new Set([...byKeywords, ...byMeaning, ...around])].map((index) => {
      const { record, length, frequencies } = this.turns[index];
      const asked = new Map([...frequencies].filter(([term]) => terms.has(term)));
      const similarity = similarities.get(index) ?? null;
      return { source: 'message', record, itemId: String(index), similarity, length, frequencies: asked };
    });
    return { found, asked: { question, terms, collection, now } };
  }

  #add(record, chunks) {
    const { terms, frequencies, length } = countTerms(messageItem(record));
    for (const term of terms) {
      if (term.startsWith(SPEAKER_MARK)) this.#speakers.add(term);
      if (!this.#postings.has(term)) this.#postings.set(term, []);
      this.#postings.get(term).push(this.turns.length);
    }
    this.turns.push({ record, chunks, length, frequencies: new Map(terms.map((term, at) => [term, frequencies[at]])) });
  }

  #keywordHits(reads, collection) {
    const scores = new Map();
    const dated = new Set();
    for (const { term, weight, take } of reads) {
      for (const index of this.#postings.get(term).slice(-take)) {
        const { frequencies, length } = this.turns[index];
        scores.set(index, (scores.get(index) ?? 0) + weight * strength(frequencies.get(term), length, collection));
        if (!weight) dated.add(index);
      }
    }
    for (const index of dated) scores.set(index, 2 * scores.get(index) + 1);
    return best(scores, POOL.message.keywords);
  }

  #around(index) {
    const near = Array.from({ length: TURNS_BEFORE + 1 + TURNS_AFTER }, (_, step) => index - TURNS_BEFORE + step);
    return near.filter((other) => this.turns[other]?.record.sessionId === this.turns[index].record.sessionId);
  }
}

function best(scores, limit) {
  return [...scores]
    .sort((a, b) => b[1] - a[1] || b[0] - a[0])
    .slice(0, limit)
    .map(([index]) => index);
}
