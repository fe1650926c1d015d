import { expect, it, onTestFinished, vi } from 'vitest';
import { Owners } from '#libs/memory/index.js';
import { Comparisons } from '#libs/pipeline/reconcile/index.js';
import { compareLater, UNTYPED } from '#libs/pipeline/reconcile/remember.js';
import { TEAM } from '#libs/platform/database/index.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';

const kinmem = useKinmem(KEYWORDS_ONLY);

it.each([
  { ownerId: 'u1', visibility: 'private', type: 'task' },
  { ownerId: TEAM, visibility: 'team', type: 'fact' },
])('types a $visibility to-do that was stored unread as a $type', async ({ ownerId, visibility, type }) => {
  const { id: tenantId, admin } = await kinmem.tenant();
  const content = 'I need to renew my passport';
  const { id } = await admin.write('u1', content, { visibility, type: 'preference' });
  // The reading is given, so that the case does not depend on what one trained model makes of the sentence.
  const reading = { content, type: 'task', subject: 'user', personal: true, profile: false, event: null } as const;
  const model = vi.spyOn(Comparisons.prototype, 'describe').mockResolvedValue({ reading, foreign: false });
  onTestFinished(() => model.mockRestore());
  await kinmem.api.app.get(Owners).write({ tenantId, ownerId }, async (held) => {
    await held.tx.memory.updateMany({ where: { ...held.key, id }, data: { subject: null } });
    await compareLater(held, id, UNTYPED);
  });
  await kinmem.drained(admin);
  expect(await admin.get(`/v1/memories/${id}`, { user_id: 'u1' })).toMatchObject({ type });
});
