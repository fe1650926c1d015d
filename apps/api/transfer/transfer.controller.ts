import { Readable } from 'node:stream';
import { Controller, Query, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Exports, Imports } from '#libs/pipeline/transfer/index.js';
import { Clock } from '#libs/platform/clock.js';
import { KinmemError } from '#libs/platform/errors.js';
import { actForUserOrTenant, Audit, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { user } from '../http/fields.js';
import { Mishaps } from '../http/mishaps.js';
import { Route } from '../http/route.js';
import { requireStreamedType } from '../http/server.js';
import { fromJsonLines, JSON_LINES, requireUploadSize, toJsonLines } from './json-lines.js';
import { toCsv } from './spreadsheet.js';

const exportQuery = z.strictObject({ ...user, format: z.enum(['jsonl', 'csv']).default('jsonl') });

const count = z.int().describe('How many were not there before');
const addedSchema = z.object({
  sessions: count,
  messages: count,
  summaries: count,
  memories: count,
  statements: count,
  reviews: count,
  reminders: count,
});

/** Both routes are audited as they begin, whoever calls, since one that fails halfway has still moved records. */
@Controller()
export class TransferController {
  constructor(
    private readonly exports: Exports,
    private readonly imports: Imports,
    private readonly audit: Audit,
    private readonly clock: Clock,
    private readonly mishaps: Mishaps,
  ) {}

  @Route('GET /v1/export', {
    access: 'reader',
    audit: 'itself',
    summary: "Stream a user's records, or for an admin the tenant's",
    streamsOut: [JSON_LINES, 'text/csv'],
  })
  async exportRecords(
    @Calling() caller: Caller,
    @Query({ schema: exportQuery }) { user_id, format }: z.infer<typeof exportQuery>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ) {
    const actor = actForUserOrTenant(caller, user_id);
    await this.audit.record(caller, { action: 'GET /v1/export', userId: actor.ownerId });
    const now = this.clock.now();
    const records = this.exports.records(actor, { conversations: format === 'jsonl' });
    void reply
      .type(format === 'csv' ? 'text/csv; charset=utf-8' : JSON_LINES)
      .header('content-disposition', `attachment; filename="kinmem-${now.toISOString().slice(0, 10)}.${format}"`);
    const text = format === 'csv' ? toCsv(records, caller.settings.timezone) : toJsonLines(records, now);
    const report = this.mishaps.of(reply.request);
    // By then the status has been sent, so Fastify breaks the connection off.
    return Readable.from(text, { objectMode: false }).on('error', (error) => report.failed('an export failed', error));
  }

  @Route('POST /v1/import', {
    access: 'admin',
    audit: 'itself',
    summary: 'Add the records of an export to this tenant',
    streamsIn: JSON_LINES,
    answer: addedSchema,
  })
  async importRecords(@Calling() caller: Caller, @Req() request: FastifyRequest) {
    requireStreamedType(request);
    requireUploadSize(Number(request.headers['content-length'] ?? 0));
    const body = request.raw;
    await this.audit.record(caller, { action: 'POST /v1/import' });
    try {
      return await this.imports.import(caller, fromJsonLines(body.iterator({ destroyOnReturn: false })));
    } catch (error) {
      throw error === body.errored ? new KinmemError('invalid_request', 'body: the upload broke off') : error;
    } finally {
      // Many clients read no answer until they have sent everything.
      body.resume();
    }
  }
}
