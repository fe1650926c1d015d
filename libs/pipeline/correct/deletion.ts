import { Injectable } from '@nestjs/common';
import type { Reading } from '#libs/understanding/index.js';
import { mentions } from '#libs/language/text/index.js';
import { type Held, raiseEpoch, readingOf, settle, unmerge, versionsOf } from '#libs/memory/index.js';
import { byId, Database, type Memory, TEAM } from '#libs/platform/database/index.js';
import { type Actor, requireWritableProject } from '#libs/tenancy/index.js';
import { blankQuotes, blankTraces, holdsAny } from './blanking.js';
import { Changeable, requireAdminForTeam } from './changeable.js';
import { namesOf, Traces, valuesOf } from './traces.js';
import { withdrawProposals } from './withdraw.js';

@Injectable()
export class Deletion {
  constructor(
    private readonly changeable: Changeable,
    private readonly database: Database,
  ) {}

  /** Removes a memory with its versions, and its value from wherever else the owner's records hold it. */
  async delete(actor: Actor, id: string): Promise<void> {
    await this.changeable.change(actor, id, async (held, memory) => {
      requireAdminForTeam(actor, memory);
      const { tx, key } = held;
      const versions = await versionsOf(tx, memory);
      for (const { project } of versions) requireWritableProject(actor, project);
      const statements = { ...key, memoryId: { in: versions.map(byId) } };
      // A sentence that a deleted part was merged into goes too, but its other values are the other parts'.
      const own = versions.filter((each) => each.id === id || !versions.some((part) => part.mergedInto === each.id));
      const evidence = await tx.statement.findMany({ where: { ...key, memoryId: { in: own.map(byId) } } });

      await raiseEpoch(held);
      for (const whole of versions) if (!own.includes(whole)) await unmerge(held, whole.id);
      await tx.statement.deleteMany({ where: statements });
      await settle(held, versions.map(byId));
      if (key.ownerId === TEAM) return null;

      const said = evidence.flatMap((each) => (each.reading as Reading | null) ?? []);
      const deleted = [...own.map(readingOf), ...said];
      const names = [...new Set(deleted.flatMap(namesOf))];
      const naming = await remainingWith(held, names);
      const ownNames = names.filter((name) => !naming.some((content) => mentions(content, [name])));
      const traces = new Traces(deleted, evidence, await remainingWith(held, deleted.flatMap(valuesOf)), ownNames);
      // A key that is limited to some projects changes no other's messages.
      await this.database.within(tx, { ...key, projects: actor.projects }, () => blankTraces(held, traces));
      await held.asTeam(async (team) => {
        await withdrawProposals(team, { authorId: key.ownerId, memoryId: { in: teamRulesOf(versions) } });
        await blankQuotes(team, traces, key.ownerId);
      });
      return null;
    });
  }
}

const teamRulesOf = (memories: Memory[]) => memories.flatMap((each) => each.teamRuleId ?? []);

/** The wordings of the remaining memories that hold one of these. */
async function remainingWith({ tx, key }: Held, words: string[]): Promise<string[]> {
  const values = [...new Set(words)];
  const rows = await tx.$queryRaw<{ content: string }[]>`
    SELECT content FROM memories
    WHERE tenant_id = ${key.tenantId}::uuid AND owner_id = ${key.ownerId} AND ${holdsAny('content', values)}`;
  return rows.map((row) => row.content).filter((content) => mentions(content, values));
}
