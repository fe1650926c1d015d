import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { type Caller, CREDENTIALS, ROLES } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { Route } from '../http/route.js';

const identitySchema = z
  .object({
    role: z.enum([...ROLES, 'operator']),
    credential: z.enum(CREDENTIALS),
    tenant: z.object({ id: z.string(), name: z.string() }).nullable().describe('Null for the operator'),
    assistant: z.string().nullable().describe('The name that its writes are shown under'),
    user_id: z.string().nullable().describe('The only user that it may act for'),
    team: z.boolean(),
    projects: z.array(z.string()).nullable(),
  })
  .meta({ id: 'Identity' });

type Identity = z.infer<typeof identitySchema>;

const OPERATOR: Identity = {
  role: 'operator',
  credential: 'key',
  tenant: null,
  assistant: null,
  user_id: null,
  team: false,
  projects: null,
};

@Controller()
export class MeController {
  @Route('GET /v1/me', {
    access: 'any',
    audit: 'never',
    unlimited: true,
    summary: 'See whose credential this is',
    answer: identitySchema,
  })
  getMe(@Calling() caller: Caller | undefined): Identity {
    if (!caller) return OPERATOR;
    const { role, credential, tenantId, tenantName, assistant, userId, team, projects } = caller;
    return { role, credential, tenant: { id: tenantId, name: tenantName }, assistant, user_id: userId, team, projects };
  }
}
