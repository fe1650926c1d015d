import { Injectable } from '@nestjs/common';
import { Embeddings } from '#libs/memory/index.js';
import { byId, Database, type OwnerKey, type Transaction, type WorkingNote } from '#libs/platform/database/index.js';
import { candidateMessages, candidateNotes, candidateQuotes, candidateSummaries, nearestItems } from './candidates.js';
import { Meaning } from './meaning.js';
import type { TraceReader } from './reader.js';
import type { Target } from './target.js';
import type { Cut } from './texts.js';

const PAGE = 100;
const PAGE_BYTES = 500_000;
const FACTS_SEARCHED_BY_MEANING = 4;

export interface Found {
  cuts: Cut[];
  notes: WorkingNote[];
}

function inPages<Item>(items: Item[], bytesOf: (item: Item) => number = () => 0): Item[][] {
  const pages: Item[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    if (bytes >= PAGE_BYTES || pages.at(-1)!.length >= PAGE) {
      pages.push([]);
      bytes = 0;
    }
    pages.at(-1)!.push(item);
    bytes += bytesOf(item);
  }
  return pages;
}

/** Reads an owner's records for the traces of a removal. It changes nothing, and holds no lock. */
@Injectable()
export class TraceSearch {
  constructor(
    private readonly database: Database,
    private readonly embeddings: Embeddings,
  ) {}

  /** A page at a time. Summaries come after messages, so one that was written from an uncut message is still met. */
  async *find(key: OwnerKey, target: Target, reader: TraceReader, sessionId?: string): AsyncGenerator<Found> {
    const scope = { ...key, projects: target.projects };
    const read = <T>(work: (tx: Transaction) => Promise<T>) => this.database.transaction(scope, work);
    const among = (ids: string[]) => ({ where: { ...key, id: { in: ids } } });
    const meaning = new Meaning(this.embeddings);
    const facts = reader.finder.facts.filter(({ aside }) => !aside).slice(0, FACTS_SEARCHED_BY_MEANING);
    const vectors = await meaning.vectorsOf(facts.map(({ text }) => text));
    const nearest = vectors.length
      ? await this.database.read(scope, (query) => nearestItems(query, key, this.embeddings.space!, vectors))
      : [];
    const search = { ...key, needles: reader.finder.needles, sources: reader.sources, nearest, sessionId };

    const messages = await read((tx) => candidateMessages(tx, search));
    for (const page of inPages(messages, ({ bytes }) => bytes)) {
      const rows = await read((tx) => tx.message.findMany(among(page.map(byId))));
      const replies = page.flatMap((each) =>
        rows.flatMap((message) => (message.id === each.id ? { ...each, message } : [])),
      );
      yield { cuts: await meaning.comparing((similarity) => reader.inMessages(replies, similarity)), notes: [] };
    }
    for (const page of inPages(await read((tx) => candidateSummaries(tx, search)))) {
      const rows = await read((tx) => tx.summary.findMany(among(page.map(byId))));
      const summaries = rows.map((row) => ({ row, closely: page.some(({ id, closely }) => closely && id === row.id) }));
      yield { cuts: await meaning.comparing((similarity) => reader.inSummaries(summaries, similarity)), notes: [] };
    }
    for (const page of inPages(await read((tx) => candidateQuotes(tx, search, null)))) {
      const rows = await read((tx) => tx.statement.findMany(among(page)));
      yield { cuts: await meaning.comparing((similarity) => reader.inQuotes(rows, similarity)), notes: [] };
    }
    for (const page of inPages(await read((tx) => candidateNotes(tx, search)))) {
      const rows = await read((tx) => tx.workingNote.findMany(among(page)));
      yield { cuts: [], notes: await meaning.comparing((similarity) => reader.inNotes(rows, similarity)) };
    }
  }
}
