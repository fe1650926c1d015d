import { Controller, Query } from '@nestjs/common';
import { z } from 'zod';
import type { AuditEntry, OperatorAct } from '#libs/platform/database/index.js';
import { Audit, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import {
  camelCased,
  chosenId,
  inOrder,
  listOf,
  paging,
  recordId,
  shownTime,
  showPage,
  showTime,
  time,
} from '../http/fields.js';
import { Route } from '../http/route.js';

const filters = { ...paging, action: chosenId.optional(), since: time.optional(), until: time.optional() };
const entriesQuery = z
  .strictObject({ ...filters, actor: chosenId.optional(), user_id: chosenId.optional() })
  .refine(...inOrder);
const actsQuery = z.strictObject({ ...filters, tenant_id: recordId.optional() }).refine(...inOrder);

const act = {
  id: z.string(),
  at: shownTime,
  action: z.string().describe('Such as `key.create`, or a route such as `GET /v1/memories`'),
  target: z.string().nullable().describe('The id of the record, or what was changed'),
};
const entrySchema = z
  .object({
    ...act,
    actor: z.string().describe("The key's name"),
    credential: z.string().describe('`operator`, `key`, `token` or `sign_in`'),
    key_id: z.string().nullable(),
    user_id: z.string().nullable().describe('The user whose records were reached'),
  })
  .meta({ id: 'AuditEntry' });
const actSchema = z.object({ ...act, tenant_id: z.string(), tenant_name: z.string() }).meta({ id: 'OperatorAct' });

const showAct = ({ id, at, action, target }: AuditEntry | OperatorAct) => ({ id, at: showTime(at), action, target });

@Controller()
export class AuditController {
  constructor(private readonly audit: Audit) {}

  @Route('GET /v1/audit', {
    access: 'admin',
    audit: 'never',
    summary: 'Read the audit log, newest first',
    answer: listOf(entrySchema),
  })
  async listAudit(@Calling() caller: Caller, @Query({ schema: entriesQuery }) query: z.infer<typeof entriesQuery>) {
    return showPage(await this.audit.list(caller, camelCased(query)), (entry) => ({
      ...showAct(entry),
      actor: entry.actor,
      credential: entry.credential,
      key_id: entry.keyId,
      user_id: entry.userId,
    }));
  }

  @Route('GET /v1/admin/audit', {
    access: 'operator',
    summary: "List the operator's own acts, newest first",
    answer: listOf(actSchema),
  })
  async listOperatorActs(@Query({ schema: actsQuery }) query: z.infer<typeof actsQuery>) {
    return showPage(await this.audit.listOperators(camelCased(query)), (each) => ({
      ...showAct(each),
      tenant_id: each.tenantId,
      tenant_name: each.tenantName,
    }));
  }
}
