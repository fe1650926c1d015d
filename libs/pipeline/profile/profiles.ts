import { Injectable } from '@nestjs/common';
import type { Language } from '#libs/language/text/index.js';
import { Memories, type SourcedMemory } from '#libs/memory/index.js';
import { Clock } from '#libs/platform/clock.js';
import { byId, Database } from '#libs/platform/database/index.js';
import type { UserActor } from '#libs/tenancy/index.js';
import { atNextTime, loadKnown } from './known.js';
import { type ProfileSection, sectionsOf } from './sections.js';

export const USUAL_IN_SECTION = 12;
export const MOST_IN_SECTION = 50;

export interface ProfileRequest {
  project?: string;
  language?: Language;
  limit?: number;
}

export interface Profile {
  sections: ProfileSection<SourcedMemory>[];
  /** How many memories are not shown, those of projects that have no section included. */
  leftOut: number;
}

/** What is known of a user, by subject. */
@Injectable()
export class Profiles {
  constructor(
    private readonly database: Database,
    private readonly memories: Memories,
    private readonly clock: Clock,
  ) {}

  async get(actor: UserActor, { project, language, limit = USUAL_IN_SECTION }: ProfileRequest): Promise<Profile> {
    const now = this.clock.now();
    const known = await this.database.lookUp(actor, (query) => loadKnown(query, actor, { project, now, limit }));
    const sections = sectionsOf(known, limit, language);
    const ids = sections.flatMap(({ memories }) => memories.map(byId));
    const whole = new Map(
      (await this.memories.getMany(actor, ids)).map((memory) => [memory.id, atNextTime(memory, now)]),
    );
    return {
      // A memory may have been deleted between the two reads.
      sections: sections
        .map((section) => ({ ...section, memories: section.memories.flatMap(({ id }) => whole.get(id) ?? []) }))
        .filter(({ memories }) => memories.length),
      leftOut: (known[0]?.inAll ?? 0) - ids.length,
    };
  }
}
