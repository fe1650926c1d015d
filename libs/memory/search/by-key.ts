import { Prisma } from '#libs/platform/database/index.js';

const { sql, raw } = Prisma;

/**
 * A subquery for the rows of `table` whose `column` is `value`, among those that `within` selects. On small or
 * unanalysed tables every index looks alike to the planner, and it may take one that lists the whole tenant. Asking
 * for an ordered range, in place of equality, leaves only the index that ends in `column`.
 * `value` must be a plain column or parameter: under a policy, even `coalesce` keeps a test from using the index.
 */
export function byKey(table: string, within: Prisma.Sql, column: string, value: Prisma.Sql): Prisma.Sql {
  const key = raw(column);
  return sql`(SELECT * FROM ${raw(table)} WHERE ${within} AND ${key} BETWEEN ${value} AND ${value} ORDER BY ${key} OFFSET 0)`;
}

/** For `byKey`: the rows of the same owner as the row aliased `alias`. */
export function sameOwnerAs(alias: string): Prisma.Sql {
  return raw(`tenant_id = ${alias}.tenant_id AND owner_id = ${alias}.owner_id`);
}
