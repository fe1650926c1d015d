import { Injectable } from '@nestjs/common';
import { type ItemSource, Memories, occurrenceAt, type SourcedMemory } from '#libs/memory/index.js';
import { Clock } from '#libs/platform/clock.js';
import { Database } from '#libs/platform/database/index.js';
import type { UserActor } from '#libs/tenancy/index.js';
import type { Asked, Ranked } from './rank.js';
import { Recall, type RecallFilter } from './recall.js';
import { Usage } from './usage.js';

export interface SearchRequest extends Pick<RecallFilter, 'project' | 'types' | 'since' | 'until' | 'asOf'> {
  query: string;
  sources: ItemSource[];
  limit: number;
  now?: Date;
  deadlineMs: number;
  explain?: boolean;
}

export type SearchResult =
  Exclude<Ranked, { source: 'memory' }> | (Ranked & { source: 'memory'; memory: SourcedMemory; occursAt: Date | null });

export interface Searched {
  results: SearchResult[];
  degraded: boolean;
  /** How the query was read, and the best of what fell under the floor. */
  explanation?: { asked: Asked; floor: number; missed: SearchResult[] };
}

const MISSES_SHOWN = 5;

@Injectable()
export class Search {
  constructor(
    private readonly database: Database,
    private readonly recall: Recall,
    private readonly memories: Memories,
    private readonly usage: Usage,
    private readonly clock: Clock,
  ) {}

  async search(actor: UserActor, request: SearchRequest): Promise<Searched> {
    const { query, limit, now = this.clock.now(), deadlineMs, explain, ...wanted } = request;
    // Only memories have a type.
    const sources = [...new Set(wanted.sources)].filter((source) => !wanted.types || source === 'memory');
    if (!sources.length) return { results: [], degraded: false };

    const filter: RecallFilter = { ...wanted, sources, statuses: ['active', 'dormant'], unexpiredAt: this.clock.now() };
    const prepared = await this.recall.prepare(actor, { query, filter, now, deadlineMs, atLeast: limit });
    const found = await this.database.lookUp(actor, (sql) => this.recall.find(sql, actor, prepared));
    const best = found.results.slice(0, limit);
    this.usage.note(actor.tenantId, best);
    const answer = { results: await this.withMemories(actor, best, now), degraded: found.degraded };
    if (!explain) return answer;
    const missed = await this.withMemories(actor, found.missed.slice(0, MISSES_SHOWN), now);
    return { ...answer, explanation: { asked: prepared.asked, floor: actor.settings.relevance_floor, missed } };
  }

  private async withMemories(actor: UserActor, results: Ranked[], now: Date): Promise<SearchResult[]> {
    const ids = results.filter((each) => each.source === 'memory').map((each) => each.record.id);
    const memories = ids.length ? await this.memories.getMany(actor, ids) : [];
    return results.flatMap((each): SearchResult[] =>
      each.source === 'memory'
        ? memories
            .filter(({ id }) => id === each.record.id)
            .map((memory) => ({
              ...each,
              memory,
              occursAt: each.record.askedTime ?? occurrenceAt(memory, now)?.start ?? null,
            }))
        : [each],
    );
  }
}
