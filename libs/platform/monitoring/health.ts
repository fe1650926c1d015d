import { Inject, Injectable } from '@nestjs/common';
import { type Platform, PLATFORM } from '../platform.js';
import { Heartbeat } from './heartbeat.js';

export const PARTS = ['database', 'queue', 'workers', 'embedder', 'extractor'] as const;
export type Part = (typeof PARTS)[number];

@Injectable()
export class Health {
  constructor(
    @Inject(PLATFORM) private readonly platform: Platform,
    private readonly heartbeat: Heartbeat,
  ) {}

  /** The parts that do not work just now, as this process finds them. With no database, `workers` is null. */
  async check(): Promise<{ down: Part[]; workers: number | null }> {
    const { broker, embedder, reader } = this.platform;
    const [workers, queue, embeds] = await Promise.all([
      this.heartbeat.living().catch(() => null),
      broker.reachable(),
      embedder?.answers() ?? true,
    ]);
    const works: Record<Part, boolean> = {
      database: workers !== null,
      queue,
      workers: Boolean(workers?.count),
      embedder: embeds,
      extractor: reader.ready && !workers?.lackModel,
    };
    return { down: PARTS.filter((part) => !works[part]), workers: workers?.count ?? null };
  }
}
