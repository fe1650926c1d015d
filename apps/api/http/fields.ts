import { DateTime } from 'luxon';
import { z } from 'zod';
import { cleanText } from '#libs/language/text/index.js';
import { REQUEST_BYTES } from '#libs/pipeline/capture/index.js';
import type { Page } from '#libs/platform/database/index.js';
import { chosenId, type Timestamp } from '#libs/tenancy/index.js';

export { chosenId };

export const text = (longest: number) => z.string().overwrite(cleanText).trim().min(1).max(longest);

/** Text that is stored whole or reduced, and so may fill the body. */
export const longText = z.string().max(REQUEST_BYTES);

const timeAs = <Time extends Date>(read: (value: string) => Time) =>
  z.iso
    .datetime({ offset: true, error: 'must be an RFC 3339 time with its zone, such as 2031-03-05T10:00:00+08:00' })
    .max(64)
    .transform(read)
    .refine(
      (date) => date.getUTCFullYear() >= 1000 && date.getUTCFullYear() <= 9000,
      'must be between the years 1000 and 9000',
    );

export const time = timeAs((value) => new Date(value));

/** When something was said. Its offset is kept, to stand in for a zone. */
export const saidAt = timeAs((value): Timestamp =>
  Object.assign(new Date(value), { utcOffset: DateTime.fromISO(value, { setZone: true }).offset }),
);

export const recordId = z.uuid().toLowerCase();

export const user = { user_id: chosenId.optional().describe('Required unless the credential is bound to a user') };
export const forUser = z.strictObject(user);

export const paging = { limit: z.coerce.number().int().min(1).max(200).default(50), cursor: recordId.optional() };
export const pageQuery = z.strictObject(paging);
export const userPageQuery = z.strictObject({ ...user, ...paging });

/** The cursor of a list that is not in the order of record ids: the last row's place, as JSON in base64url. */
export const placeCursor = <Place extends z.ZodType>(place: Place) =>
  z
    .string()
    .max(4000)
    .transform((cursor, context): z.output<Place> => {
      try {
        return place.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
      } catch {
        context.addIssue('must be the `next_cursor` of an earlier page');
        return z.NEVER;
      }
    })
    .optional();

export const inOrder = [
  ({ since, until }: { since?: Date | string; until?: Date | string }) => !since || !until || since <= until,
  { path: ['until'], error: 'must not be before `since`' } as { path: string[]; error: string },
] as const;

export const shownTime = z.string().meta({ format: 'date-time' });

export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next_cursor: z.string().nullable() });

export function showTime(date: Date): string;
export function showTime(date: Date | null): string | null;
export function showTime(date: Date | null): string | null {
  return date && date.toISOString();
}

export function showPage<Row, Shown>(page: Page<Row>, show: (row: Row) => Shown) {
  return { items: page.items.map((row) => show(row)), next_cursor: page.nextCursor };
}

type CamelCase<Name> = Name extends `${infer Head}_${infer Rest}` ? `${Head}${Capitalize<CamelCase<Rest>>}` : Name;

/** The wire's snake_case names as the core spells them, one level deep. */
export function camelCased<Wire extends object>(wire: Wire): { [Name in keyof Wire as CamelCase<Name>]: Wire[Name] } {
  const camel = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(wire).map(([name, value]) => [camel(name), value])) as never;
}
