import { createHash } from 'node:crypto';
import { z } from 'zod';

const ids = z.array(z.guid());
const time = z.string().refine((text) => !Number.isNaN(Date.parse(text)));
const hash = z.string().regex(/^[\da-f]{64}$/);

/** The stretches that were cut from a message, as offsets into a text of this length. */
const blanking = z.object({ id: z.guid(), length: z.int(), cut: z.array(z.object({ start: z.int(), end: z.int() })) });
export type Blanking = z.infer<typeof blanking>;

const kind = <Kind extends string, Shape extends z.ZodRawShape>(name: Kind, details: Shape) =>
  z.object({ kind: z.literal(name), details: z.strictObject(details) });

/** Callers may use an id of their own again, so an erasure by such an id reaches only what had arrived by `through`. */
const erased = z.discriminatedUnion('kind', [
  kind('tenant', {}),
  kind('key', { id: z.guid() }),
  kind('webhook', { id: z.guid() }),
  kind('user', { through: time }),
  kind('session', { session: hash, through: time }),
  kind('assistant', { assistant: hash, author: hash.optional(), since: time, through: time }),
  kind('undo', { forgetting: z.guid() }),
  kind('records', {
    /** The forgetting that did this, if it can be undone. */
    heldBy: z.guid().nullish(),
    memories: ids.optional(),
    /** Those of memories that stayed, because they had been said anew. */
    statements: ids.optional(),
    messages: z.array(blanking).optional(),
    summaries: ids.optional(),
    notes: ids.optional(),
    /** The statements whose quotes were blanked. */
    quotes: ids.optional(),
    /** The forgettings whose held copies were erased early. */
    forgettings: ids.optional(),
  }),
]);
export type Erased = z.infer<typeof erased>;
export type DetailsOf<Kind extends Erased['kind']> = Extract<Erased, { kind: Kind }>['details'];

/** One line of the record. `deploy/backup.sh` writes the same fields. */
export const entrySchema = z
  .object({ id: z.guid(), tenantId: z.guid(), at: z.coerce.date(), ownerHash: hash.nullable() })
  .and(erased);
export type ErasureEntry = z.infer<typeof entrySchema>;

/** Stands for an id that a caller chose, which may be a name or an address. */
export function hashOfId(tenantId: string, chosenId: string): string {
  return createHash('sha256').update(tenantId).update(chosenId).digest('hex');
}
