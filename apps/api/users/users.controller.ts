import { Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { Listings, MOST_FILTER_VALUES } from '#libs/memory/index.js';
import { Erasure } from '#libs/pipeline/correct/index.js';
import { KinmemError } from '#libs/platform/errors.js';
import { actForUser, actForUserOrTenant, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { chosenId, forUser, listOf, paging, placeCursor, shownTime, showPage, showTime } from '../http/fields.js';
import { Route } from '../http/route.js';

const count = z.int();
const erased = z
  .object({
    sessions: count,
    messages: count,
    summaries: count,
    memories: count,
    statements: count,
    proposals: count.describe('Unapproved team memories that nobody else had proposed'),
    keys: count.describe('API keys that were bound to the user'),
  })
  .meta({ id: 'Erased' });

const usersQuery = z.strictObject({
  ...paging,
  cursor: placeCursor(chosenId),
  prefix: chosenId.optional().describe('The start of the id'),
});
const userSchema = z
  .object({
    id: z.string(),
    memories: count.describe('Active ones'),
    sessions: count,
    last_session_at: shownTime.nullable().describe('When the newest session began'),
  })
  .meta({ id: 'User' });

const names = z.array(z.string()).describe(`In order, ${MOST_FILTER_VALUES} at most`);
const filterValues = z.object({ projects: names, assistants: names }).meta({ id: 'Filters' });

@Controller()
export class UsersController {
  constructor(
    private readonly erasure: Erasure,
    private readonly listings: Listings,
  ) {}

  @Route('GET /v1/users', { access: 'admin', summary: 'List users by id', answer: listOf(userSchema) })
  async listUsers(@Calling() caller: Caller, @Query({ schema: usersQuery }) request: z.infer<typeof usersQuery>) {
    return showPage(await this.listings.users(caller, request), ({ lastSessionAt, ...user }) => ({
      ...user,
      last_session_at: showTime(lastSessionAt),
    }));
  }

  @Route('GET /v1/filters', {
    access: 'reader',
    summary: "List the projects and assistants that a user's records can be filtered by",
    answer: filterValues,
  })
  getFilters(@Calling() caller: Caller, @Query({ schema: forUser }) { user_id }: z.infer<typeof forUser>) {
    return this.listings.filterValues(actForUserOrTenant(caller, user_id));
  }

  @Route('DELETE /v1/users/:id', {
    access: 'service',
    audit: 'itself',
    summary: "Erase a user, as an admin or with that user's own credential",
    answer: erased,
  })
  eraseUser(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) id: string,
    @Query({ schema: forUser }) { user_id = id }: z.infer<typeof forUser>,
  ) {
    if (user_id !== id) throw new KinmemError('invalid_request', 'user_id: differs from the user in the path');
    return this.erasure.eraseUser(actForUser(caller, id));
  }
}
