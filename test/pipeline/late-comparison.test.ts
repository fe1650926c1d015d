import { expect, it } from 'vitest';
import { Owners } from '#libs/memory/index.js';
import { compareLater, UNTYPED } from '#libs/pipeline/reconcile/remember.js';
import { TEAM } from '#libs/platform/database/index.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);

it.each([
  { ownerId: 'u1', visibility: 'private', type: 'task' },
  { ownerId: TEAM, visibility: 'team', type: 'fact' },
])('types a $visibility to-do that was stored unread as a $type', async ({ ownerId, visibility, type }) => {
  const { id: tenantId, admin } = await kinmem.tenant();
  const { id } = await admin.write('u1', 'I need to renew my passport', { visibility, type: 'preference' });
  await kinmem.api.app.get(Owners).write({ tenantId, ownerId }, async (held) => {
    await held.tx.memory.updateMany({ where: { ...held.key, id }, data: { subject: null } });
    await compareLater(held, id, UNTYPED);
  });
  await kinmem.drained(admin);
  expect(await admin.get(`/v1/memories/${id}`, { user_id: 'u1' })).toMatchObject({ type });
});
