import { Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { DeletionPreview, PASSAGE_SOURCES } from '#libs/pipeline/correct/index.js';
import { actForUserOrTenant, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { forUser, recordId } from '../http/fields.js';
import { Route } from '../http/route.js';

const named = z.array(z.object({ id: z.string(), content: z.string() }));
const showNamed = ({ id, content }: z.infer<typeof named>[number]) => ({ id, content });

const previewSchema = z
  .object({
    memories: named.describe('The memory, and the versions that go with it'),
    passages: z
      .array(
        z.object({
          source: z.enum(PASSAGE_SOURCES),
          session_id: z.string().nullable(),
          role: z.string().nullable().describe('Of a message'),
          text: z.string(),
        }),
      )
      .describe('The first 100 sentences and clauses that go'),
    more_passages: z.boolean(),
    other_memories: named.describe('Memories that hold one of its values, and stay'),
  })
  .meta({ id: 'DeletionPreview' });

@Controller()
export class DeletionController {
  constructor(private readonly preview: DeletionPreview) {}

  @Route('GET /v1/memories/:id/deletion', {
    access: 'service',
    summary: 'Preview what deleting a memory would remove',
    answer: previewSchema,
  })
  async previewDeletion(
    @Calling() caller: Caller,
    @Param('id', { schema: recordId }) id: string,
    @Query({ schema: forUser }) { user_id }: z.infer<typeof forUser>,
  ) {
    const { memories, passages, more, others } = await this.preview.of(actForUserOrTenant(caller, user_id), id);
    return {
      memories: memories.map(showNamed),
      passages: passages.map(({ sessionId, ...passage }) => ({ ...passage, session_id: sessionId })),
      more_passages: more,
      other_memories: others.map(showNamed),
    };
  }
}
