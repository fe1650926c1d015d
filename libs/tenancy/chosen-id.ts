import { z } from 'zod';

// oxlint-disable-next-line no-control-regex
const PRINTABLE = /^[^\u0000-\u001f\u007f-\u009f]*$/;
const LONGEST_ID = 200;

/** An id or a name that the caller chooses. */
export const chosenId = z
  .string()
  .min(1)
  .regex(PRINTABLE, 'must hold only printable characters')
  .refine((id) => id.isWellFormed(), 'must hold only printable characters')
  .refine(
    (id) => id.length <= 2 * LONGEST_ID && Array.from(id).length <= LONGEST_ID,
    `must have at most ${LONGEST_ID} characters`,
  )
  .meta({ maxLength: LONGEST_ID });
