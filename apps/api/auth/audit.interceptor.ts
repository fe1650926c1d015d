import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Observable } from 'rxjs';
import { Listings, type OwnedTable } from '#libs/memory/index.js';
import { Audit, type Caller } from '#libs/tenancy/index.js';
import { chosenId, recordId } from '../http/fields.js';
import { ROUTE_RULE, type RouteRule } from '../http/route.js';
import type { CallerRequest } from './access.guard.js';

/** What the `:id` of a route under each path names. */
const TABLES: Record<string, OwnedTable> = {
  memories: 'memories',
  reviews: 'memories',
  reminders: 'reminders',
  sessions: 'sessions',
};

/** The request has not been validated yet. */
const idIn = (fields: unknown, name: string) =>
  chosenId.safeParse((fields as Record<string, unknown> | null | undefined)?.[name]).data;

/** Records an admin's call before it runs, so that neither a crash nor a failure halfway leaves an act unrecorded. */
@Injectable()
export class AuditInterceptor implements NestInterceptor {
  constructor(
    private readonly reflector: Reflector,
    private readonly audit: Audit,
    private readonly listings: Listings,
  ) {}

  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const { caller, method, routeOptions, body, query, params } = context.switchToHttp().getRequest<CallerRequest>();
    if (caller?.role === 'admin' && !this.reflector.get<RouteRule>(ROUTE_RULE, context.getHandler()).audit) {
      const [path, target] = [routeOptions.url!, idIn(params, 'id')];
      const named = idIn(body, 'user') ?? idIn(body, 'user_id') ?? idIn(query, 'user_id');
      const userId = named ?? (await this.userWith(caller, path, target));
      await this.audit.record(caller, { action: `${method} ${path}`, userId, target });
    }
    return next.handle();
  }

  private async userWith(caller: Caller, path: string, id: string | undefined): Promise<string | undefined> {
    if (path.startsWith('/v1/users/')) return id;
    const table = TABLES[path.split('/')[2]!];
    const wellFormed = id && (table === 'sessions' || recordId.safeParse(id).success);
    return table && wellFormed ? this.listings.userWith(caller, table, id) : undefined;
  }
}
