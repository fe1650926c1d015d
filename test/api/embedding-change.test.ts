import { afterAll, expect, it } from 'vitest';
import { MINUTE } from '#libs/platform/clock.js';
import { wholeTenant } from '#libs/platform/database/index.js';
import { contents } from '../support/client.js';
import { PATIENTLY, type TestTenant, useKinmem } from '../support/kinmem.js';
import { ModelServer, wordVector } from '../support/model-server.js';

const models = await ModelServer.start();
afterAll(() => models.close());

const ALLERGY = "I'm allergic to shellfish";
const SEATS = 'I prefer aisle seats';
const user_id = 'u1';

/**
 * Each model puts seafood in a direction of its own, and puts seats where the model before it had seafood. So a
 * comparison across two models would find the wrong memory.
 */
function serve(generation: number, width: number) {
  const sense = (text: string) =>
    /shellfish|seafood/.test(text) ? `sea${generation}` : /seat/.test(text) ? `sea${generation - 1}` : text;
  models.embeddings = { width, vector: (text) => wordVector(sense(text), width) };
  return { KINMEM_EMBEDDING_MODEL: `mock-${generation}`, KINMEM_EMBEDDING_URL: models.url() };
}

const kinmem = useKinmem(() => serve(0, 768));

async function search({ app }: TestTenant, query: string) {
  const { results, degraded } = await app.post('/v1/search', { user_id, query, deadline_ms: 30_000 });
  return { found: contents(results), degraded };
}

/** New texts and queries are still answered, but the re-embedding of what is stored fails until this is undone. */
function refuseStoredTexts(): () => void {
  const { vector } = models.embeddings;
  models.embeddings.vector = (text, width) => (text === ALLERGY ? [] : vector!(text, width));
  return () => (models.embeddings.vector = vector);
}

async function caughtUp(t: TestTenant): Promise<void> {
  // Retries wait by the clock.
  const pending = async () => (kinmem.clock.advance(5000), (await t.app.get('/v1/status')).pending);
  await expect.poll(pending, PATIENTLY).toBe(0);
}

it('re-embeds after each change of model or width, while keywords serve', { timeout: 400_000 }, async () => {
  const t = await kinmem.tenant();
  const { id } = await t.app.write(user_id, ALLERGY);
  await t.app.write(user_id, SEATS);
  await kinmem.drained(t.app);

  for (const [index, width] of [1024, 1024, 3072].entries()) {
    await kinmem.stop();
    const env = serve(index + 1, width);
    const allow = refuseStoredTexts();
    await kinmem.start(env);
    expect(await t.app.get('/v1/status')).toMatchObject({
      pending: 2 + index,
      embedding_model: env.KINMEM_EMBEDDING_MODEL,
    });
    expect(await search(t, 'shellfish')).toEqual({ found: [ALLERGY], degraded: true });
    expect(await search(t, 'which seat?')).toEqual({ found: [SEATS], degraded: true });
    expect(await search(t, 'seafood I should avoid')).toEqual({ found: [], degraded: true });
    await t.app.write(user_id, ['I live in Ghent', 'I play the oboe', 'My kayak is yellow'][index]!);

    allow();
    await caughtUp(t);
    expect(await search(t, 'seafood I should avoid')).toEqual({ found: [ALLERGY], degraded: false });
    const spaces = await kinmem.api.platform.database.read(wholeTenant({ tenantId: t.id }), (query) =>
      query('SELECT model, count(*)::int FROM vectors GROUP BY 1'),
    );
    expect(spaces).toEqual([{ model: `mock-${index + 1}#${width}`, count: 3 + index }]);
  }
  expect(await t.app.get(`/v1/memories/${id}`, { user_id })).toMatchObject({ seen_count: 1 });
  expect(models.chats).toEqual([]);
});

it('starts with the model down, serves by keywords, says so, and catches up', { timeout: 400_000 }, async () => {
  await kinmem.stop();
  const env = serve(9, 768);
  models.embeddings.status = 503;
  await kinmem.start(env);
  const t = await kinmem.tenant();
  await t.app.write(user_id, ALLERGY);
  expect(await search(t, 'shellfish')).toEqual({ found: [ALLERGY], degraded: true });

  models.embeddings.status = undefined;
  await expect
    .poll(() => (kinmem.clock.advance(5000), search(t, 'seafood I should avoid')), PATIENTLY)
    .toEqual({ found: [ALLERGY], degraded: false });
});

it.each([400, 403, 500])('leaves to keywords only a text that is always refused with %i', async (status) => {
  await kinmem.stop();
  await kinmem.start(serve(status, 64));
  await Promise.all(kinmem.services.map(({ platform }) => platform.embedder!.whenReady()));
  const t = await kinmem.tenant();
  let refuses = (_text: string) => true;
  Object.defineProperty(models.embeddings, 'status', {
    get: () => (models.requests.at(-1)!.input.some(refuses) ? status : 200),
  });
  for (const content of [ALLERGY, 'My kayak is yellow', SEATS]) await t.app.write(user_id, content);

  // While it refuses everything, nothing is given up.
  const attempts = async () => {
    kinmem.clock.advance(10 * MINUTE);
    const [task] = await kinmem.api.platform.database.read(wholeTenant({ tenantId: t.id }), (query) =>
      query<{ attempts: number }>(`SELECT attempts FROM tasks WHERE kind = 'embed'`),
    );
    return task?.attempts;
  };
  await expect.poll(attempts, PATIENTLY).toBeGreaterThan(status === 500 ? 6 : 1);
  expect((await t.app.get('/v1/status')).pending).toBe(3);

  refuses = (text) => text.includes('kayak');
  await expect.poll(attempts, PATIENTLY).toBeUndefined();
  await caughtUp(t);
  expect(await search(t, 'seafood I should avoid')).toEqual({ found: [ALLERGY], degraded: false });
  expect((await search(t, 'kayak')).found).toEqual(['My kayak is yellow']);
});
