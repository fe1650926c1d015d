export interface PageRequest {
  limit: number;
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Ids are time-ordered and never change, so paging on them, newest first, gives each row once while others write. */
export function newestFirst({ limit, cursor }: PageRequest) {
  return { where: cursor ? { id: { lt: cursor } } : {}, orderBy: { id: 'desc' as const }, take: limit + 1 };
}

/** `rows` holds one more than the limit when there is a further page. */
export function toPage<Row>(rows: Row[], { limit }: PageRequest, cursorOf: (row: Row) => string): Page<Row> {
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? cursorOf(items.at(-1)!) : null };
}

export const byId = (row: { id: string }): string => row.id;

/** One page of a table's rows that match `filter`, newest first. */
export async function newestPage<Filter extends object, Row extends { id: string }>(
  page: PageRequest,
  filter: Filter,
  findMany: (search: ReturnType<typeof newestFirst> & { where: Filter }) => Promise<Row[]>,
): Promise<Page<Row>> {
  const { where, ...order } = newestFirst(page);
  return toPage(await findMany({ ...order, where: { ...where, ...filter } }), page, byId);
}
