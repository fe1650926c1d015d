import { Injectable } from '@nestjs/common';
import { readMessages } from '#libs/memory/index.js';
import {
  Database,
  type Message,
  type OwnerKey,
  Prisma,
  type Scope,
  TEAM,
  type Transaction,
} from '#libs/platform/database/index.js';
import { memoryPage } from './memory-page.js';
import type { ExportedRecord } from './records.js';

const PAGE_ROWS = 200;
const PAGE_BYTES = 1024 * 1024;

/**
 * Reads a page at a time, each in a transaction that ends before the page is handed on, so a slow reader holds
 * nothing. Messages come before memories: whatever a message marked as extracted gave is then in the export too.
 */
@Injectable()
export class Exports {
  constructor(private readonly database: Database) {}

  async *records(scope: Scope, { conversations = true } = {}): AsyncGenerator<ExportedRecord> {
    const { tenantId, projects } = scope;
    for await (const { ownerId, timezone } of this.owners(scope)) {
      const key = { tenantId, ownerId };
      const own = { ...key, projects };
      if (ownerId !== TEAM) yield { record: 'user', ownerId, timezone };
      if (conversations) {
        for await (const session of this.inIdOrder(own, (tx, page) => tx.session.findMany(page)))
          yield { record: 'session', ...session };
        for await (const message of this.pages<Message>(own, (tx, last) => messagePage(tx, key, last)))
          yield { record: 'message', ...message };
      }
      for await (const summary of this.inIdOrder(own, (tx, page) => tx.summary.findMany(page)))
        yield { record: 'summary', ...summary };
      yield* this.memories(own, key);
    }
  }

  /** The team first, since users' memories refer to its rules. */
  private async *owners({ tenantId, ownerId }: Scope): AsyncGenerator<{ ownerId: string; timezone: string | null }> {
    if (ownerId === null) yield { ownerId: TEAM, timezone: null };
    yield* this.pages<{ ownerId: string; timezone: string | null }>({ tenantId, ownerId }, (tx, last) =>
      tx.owner.findMany({
        where: { tenantId, ownerId: { equals: ownerId ?? undefined, not: TEAM, gt: last?.ownerId } },
        select: { ownerId: true, timezone: true },
        orderBy: { ownerId: 'asc' },
        take: PAGE_ROWS,
      }),
    );
  }

  private async *memories(scope: Scope, key: OwnerKey): AsyncGenerator<ExportedRecord> {
    const sentEarly = new Set<string>();
    let before: string | undefined;
    do {
      const page = await this.database.transaction(scope, (tx) => memoryPage(tx, key, before, sentEarly));
      yield* page.records;
      before = page.lastId;
    } while (before);
  }

  private inIdOrder<Row extends { id: string }>(
    scope: Scope & OwnerKey,
    find: (tx: Transaction, page: { where: object; orderBy: { id: 'asc' }; take: number }) => Promise<Row[]>,
  ): AsyncGenerator<Row> {
    const { tenantId, ownerId } = scope;
    return this.pages<Row>(scope, (tx, last) =>
      find(tx, { where: { tenantId, ownerId, id: { gt: last?.id } }, orderBy: { id: 'asc' }, take: PAGE_ROWS }),
    );
  }

  private async *pages<Row>(scope: Scope, next: (tx: Transaction, last?: Row) => Promise<Row[]>): AsyncGenerator<Row> {
    let last: Row | undefined;
    do {
      const rows = await this.database.transaction(scope, (tx) => next(tx, last));
      yield* rows;
      last = rows.at(-1);
    } while (last);
  }
}

async function messagePage(tx: Transaction, key: OwnerKey, last?: Message): Promise<Message[]> {
  const which = Prisma.sql`(session_id, position) > (${last?.sessionId ?? ''}::text, ${last?.position ?? -1}::int)`;
  return (await readMessages(tx, key, { which, direction: 'asc', mostRows: PAGE_ROWS, mostBytes: PAGE_BYTES }))
    .messages;
}
