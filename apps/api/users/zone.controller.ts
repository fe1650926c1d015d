import { Body, Controller, Param } from '@nestjs/common';
import { z } from 'zod';
import { Owners } from '#libs/memory/index.js';
import { actForUser, type Caller, timezoneSchema } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { chosenId } from '../http/fields.js';
import { Route } from '../http/route.js';

const zoneRequest = z.strictObject({ timezone: timezoneSchema.nullable().describe('Null clears it') });
const zoneSchema = z
  .object({
    timezone: z.string().nullable().describe('The last that was set, or sent with messages'),
    tenant_timezone: z.string().nullable().describe('For users with none; null if the tenant has not set it'),
  })
  .meta({ id: 'UserZone' });

const showZone = (caller: Caller, timezone: string | null) => ({
  timezone,
  tenant_timezone: caller.tenantZone ?? null,
});

@Controller()
export class ZoneController {
  constructor(private readonly owners: Owners) {}

  @Route('GET /v1/users/:id/timezone', { access: 'reader', summary: "Get a user's time zone", answer: zoneSchema })
  async getUserZone(@Calling() caller: Caller, @Param('id', { schema: chosenId }) id: string) {
    return showZone(caller, await this.owners.timezoneOf(actForUser(caller, id)));
  }

  @Route('PUT /v1/users/:id/timezone', { access: 'service', summary: "Set a user's time zone", answer: zoneSchema })
  async setUserZone(
    @Calling() caller: Caller,
    @Param('id', { schema: chosenId }) id: string,
    @Body({ schema: zoneRequest }) { timezone }: z.infer<typeof zoneRequest>,
  ) {
    await this.owners.setTimezone(actForUser(caller, id), timezone);
    return showZone(caller, timezone);
  }
}
