import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ModelServer, wordVector } from '../../support/model-server.js';
import { dot } from '#libs/platform/models/index.js';
import { startEmbedder } from './embedding-support.js';

let server: ModelServer;
beforeEach(async () => void (server = await ModelServer.start()));
afterEach(() => server.close());

async function connected() {
  const { embedder } = startEmbedder({ model: 'm', url: server.url() });
  await embedder.whenReady();
  return embedder;
}

it('gives unit vectors in order, over several requests', async () => {
  const texts = Array.from({ length: 70 }, (_, n) => `text ${n}`);
  const vectors = await (await connected()).embed(texts, 'document');
  expect(vectors).toHaveLength(70);
  vectors.forEach((vector, n) => {
    const sent = wordVector(texts[n]!, 64);
    expect(dot(vector, sent)).toBeCloseTo(Math.hypot(...sent), 2);
  });
});

it('orders vectors by their index', async () => {
  server.embeddings.width = 2;
  const embedder = await connected();
  server.embeddings.raw = '{"data": [{"index": 1, "embedding": [0, 2]}, {"index": 0, "embedding": [2, 0]}]}';
  expect(await embedder.embed(['a', 'b'], 'query')).toEqual([Float32Array.of(1, 0), Float32Array.of(0, 1)]);
});

it('sends no text that an endpoint would refuse', async () => {
  await (await connected()).embed(['', '猫'.repeat(10_000)], 'document');
  expect(server.requests.at(-1)!.input).toEqual([' ', '猫'.repeat(2666)]);
});

it.each([400, 413, 422, 500])('shortens only the texts that a small model refuses with %i', async (status) => {
  const embedder = await connected();
  const tooLong = () => server.requests.at(-1)!.input.some((text) => Buffer.byteLength(text) > 512);
  Object.defineProperty(server.embeddings, 'status', { get: () => (tooLong() ? status : 200) });
  const fits = 'dog '.repeat(120);
  const vectors = await embedder.embed([fits, `${'猫'.repeat(150)}${'鱼'.repeat(450)}`, 'bird'], 'document');
  expect(vectors).toEqual(await embedder.embed([fits, '猫'.repeat(150), 'bird'], 'document'));
});

it.each([
  [500, 9],
  [503, 1],
  [429, 1],
])('reports an outage that answers %i after %i requests', async (status, requests) => {
  const embedder = await connected();
  server.embeddings.status = status;
  server.requests.length = 0;
  await expect(embedder.embed(Array(70).fill('a'.repeat(9000)), 'document')).rejects.toMatchObject({ status });
  expect(server.requests).toHaveLength(requests);
});

it.each([
  ['another width', { width: 32 }, /required form/],
  ['too few vectors', { raw: '{"data": []}' }, /required form/],
  ['a zero vector', { vector: () => Array(64).fill(0) }, /no direction/],
  ['an error that quotes the text', { status: 400 }, /^The model endpoint answered with an error \(HTTP 400\)$/],
])('refuses %s', async (_, fault, message) => {
  const embedder = await connected();
  Object.assign(server.embeddings, fault);
  await expect(embedder.embed(['private words'], 'query')).rejects.toThrow(message);
});

it('gives up on a stalled call when aborted or closed', async () => {
  const embedder = await connected();
  server.embeddings.delayMs = Infinity;
  await expect(embedder.embed(['a'], 'query', AbortSignal.timeout(20))).rejects.toMatchObject({ name: 'TimeoutError' });
  await Promise.all([expect(embedder.embed(['a'], 'query')).rejects.toThrow('closed'), embedder.close()]);
});

it('warns once while the endpoint is down, and catches up', async () => {
  server.embeddings.status = 503;
  const { embedder, lines } = startEmbedder({ model: 'm', url: server.url() });
  expect(embedder).toMatchObject({ ready: false, unreachable: false });
  await expect(embedder.whenReady()).rejects.toThrow('503');
  expect(embedder).toMatchObject({ ready: false, unreachable: true });
  await expect(embedder.embed(['a'], 'query')).rejects.toThrow('not ready');

  await vi.waitUntil(() => server.requests.length > 1, 30_000);
  server.embeddings.status = 200;
  await vi.waitUntil(() => embedder.ready, 30_000);
  expect(embedder.unreachable).toBe(false);
  expect(lines.filter((line) => line.level >= 40)).toHaveLength(1);
});
