import { EVENT_END, rest } from '#libs/memory/index.js';
import { DAY, HOUR, later } from '#libs/platform/clock.js';
import { Prisma } from '#libs/platform/database/index.js';
import type { Chore } from './chore.js';

const { sql } = Prisma;

const MAY_SLEEP = sql`m.status = 'active' AND m.type NOT IN ('event', 'task') AND NOT m.pinned`;

const expiry: Chore = {
  counts: 'expired',
  table: 'memories',
  when: ({ settings, at }) => sql`m.status IN ('active', 'dormant') AND (m.expires_at <= ${at}
    OR m.type = 'event' AND greatest(${EVENT_END}, m.last_seen_at) <= ${later(at, -settings.event_expiry_hours * HOUR)})`,
  apply: (held, ids) => rest(held, ids, 'expired'),
};

const shortDormancy: Chore = {
  counts: 'dormant',
  table: 'memories',
  when: ({ settings, at }) =>
    sql`${MAY_SLEEP} AND m.tier = 'short' AND m.last_seen_at <= ${later(at, -settings.short_dormancy_days * DAY)}`,
  apply: (held, ids) => rest(held, ids, 'dormant'),
};

const longDormancy: Chore = {
  ...shortDormancy,
  when: ({ settings, at }) => sql`${MAY_SLEEP} AND m.tier = 'long' AND m.confidence < ${settings.dormancy_confidence}
    AND greatest(m.last_seen_at, m.last_used_at) <= ${later(at, -settings.long_dormancy_days * DAY)}`,
};

/** Renewal and waking are no chores: `settle` does them as soon as a memory is said again. */
export const FORGETTING = [expiry, shortDormancy, longDormancy];
