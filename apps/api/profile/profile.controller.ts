import { Controller, Query } from '@nestjs/common';
import { z } from 'zod';
import { KINDS, MOST_IN_SECTION, Profiles, USUAL_IN_SECTION } from '#libs/pipeline/profile/index.js';
import { actForUser, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { chosenId, user } from '../http/fields.js';
import { Route } from '../http/route.js';
import { memorySchema, showMemory } from '../memories/memories.wire.js';

const profileQuery = z.strictObject({
  ...user,
  project: chosenId.optional().describe('This project, and what has none'),
  language: z.enum(['en', 'zh']).optional().describe('Of the titles; by default that of most memories'),
  limit: z.coerce.number().int().min(1).max(MOST_IN_SECTION).default(USUAL_IN_SECTION).describe('For each section'),
});

const profileSchema = z
  .object({
    sections: z.array(
      z.object({
        kind: z.enum(KINDS),
        title: z.string(),
        memories: z.array(memorySchema),
        left_out: z.int().describe('How many more memories it has'),
      }),
    ),
    left_out: z.int().describe('How many memories are not shown in all'),
  })
  .meta({ id: 'Profile' });

@Controller()
export class ProfileController {
  constructor(private readonly profiles: Profiles) {}

  @Route('GET /v1/profile', {
    access: 'reader',
    summary: 'Get what is known of a user, by subject',
    answer: profileSchema,
  })
  async getProfile(
    @Calling() caller: Caller,
    @Query({ schema: profileQuery }) { user_id, ...request }: z.infer<typeof profileQuery>,
  ) {
    const { sections, leftOut } = await this.profiles.get(actForUser(caller, user_id), request);
    return {
      sections: sections.map(({ kind, title, memories, leftOut: more }) => ({
        kind,
        title,
        memories: memories.map(showMemory),
        left_out: more,
      })),
      left_out: leftOut,
    };
  }
}
