import { Body, Controller } from '@nestjs/common';
import {
  type Caller,
  type SettingsChanges,
  settingsChangesSchema,
  settingsSchema,
  Tenants,
} from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { Route } from '../http/route.js';

@Controller()
export class SettingsController {
  constructor(private readonly tenants: Tenants) {}

  @Route('GET /v1/settings', {
    access: 'admin',
    audit: 'never',
    summary: "Get the tenant's settings",
    answer: settingsSchema,
  })
  getSettings(@Calling() caller: Caller) {
    return caller.settings;
  }

  @Route('PATCH /v1/settings', {
    access: 'admin',
    audit: 'itself',
    summary: "Change some of the tenant's settings",
    answer: settingsSchema,
  })
  updateSettings(@Calling() caller: Caller, @Body({ schema: settingsChangesSchema }) changes: SettingsChanges) {
    return this.tenants.changeSettings(caller, changes);
  }
}
