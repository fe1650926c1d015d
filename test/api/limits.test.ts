import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Client } from '../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../support/kinmem.js';
import { type Operation, operations } from '../support/operations.js';

const kinmem = useKinmem(KEYWORDS_ONLY, ['serve']);

const MIB = 2 ** 20;

interface Field {
  name: string;
  limit: number | undefined;
  /** The whole input, with this field just past its limit and all others missing. */
  past: () => any;
}

/** Every string, list and number that a schema takes, unless its form already bounds it. */
function fieldsOf(schema: any, name: string, within: (value: unknown) => unknown): Field[] {
  const field = (limit: number, make: (size: number) => unknown) => ({
    name,
    limit,
    past: () => within(make(limit + 1)),
  });
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives) return alternatives.flatMap((each: unknown) => fieldsOf(each, name, within));
  if (schema.enum || ['uuid', 'date'].includes(schema.format)) return [];
  switch ([schema.type].flat()[0]) {
    case 'boolean':
    case 'null':
      return [];
    case 'string':
      return [field(schema.maxLength, (size) => 'x'.repeat(size))];
    case 'integer':
    case 'number':
      return [field(schema.maximum < Number.MAX_SAFE_INTEGER ? schema.maximum : undefined, (size) => size)];
    case 'array':
      return [
        field(schema.maxItems, (size) => Array(size).fill(sampleOf(schema.items))),
        ...fieldsOf(schema.items, `${name}.0`, (value) => within([value])),
      ];
    case 'object':
      return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) =>
        fieldsOf(inner, name ? `${name}.${key}` : key, (value) => within({ [key]: value })),
      );
    default:
      throw new Error(`${name} has a schema that this walk cannot judge: ${JSON.stringify(schema)}`);
  }
}

/** A valid item of a list. */
function sampleOf(schema: any): unknown {
  if (schema.anyOf?.some(({ type }: any) => type === 'null') || schema.nullable) return null;
  if (schema.type === 'array') return Array(schema.minItems ?? 0).fill(sampleOf(schema.items));
  if (schema.type !== 'object') return schema.enum?.[0] ?? 'x';
  return Object.fromEntries((schema.required ?? []).map((key: string) => [key, sampleOf(schema.properties[key])]));
}

function inputsOf({ parameters, body }: Operation): Field[] {
  return [
    ...parameters.flatMap(({ name, schema, in: place }) =>
      fieldsOf(schema, name, (value) => ({ [place]: { [name]: value } })),
    ),
    ...(body ? fieldsOf(body, '', (value) => ({ body: value })) : []),
  ];
}

let admin: Client;
let routes: Operation[];
beforeAll(async () => {
  ({ admin } = await kinmem.tenant());
  routes = await operations(admin);
});

describe('every string, list and number in the OpenAPI document', () => {
  it('has a limit', () => {
    const fields = routes.flatMap((each) => inputsOf(each).map((field) => ({ ...field, route: each.route })));
    expect(fields.length).toBeGreaterThan(200);
    expect(fields.filter(({ limit }) => limit === undefined).map(({ route, name }) => `${route} ${name}`)).toEqual([]);
  });

  it('is refused just past it, by name', async () => {
    for (const operation of routes) {
      const client = operation.path.startsWith('/v1/admin/') ? kinmem.operator : admin;
      for (const { name, limit, past } of inputsOf(operation)) {
        const { path: inPath, query, body = operation.body && sampleOf(operation.body) } = past();
        const path = operation.path.replace(/\{(\w+)\}/g, (_, key) => inPath?.[key] ?? randomUUID());
        const answer = await client.send(operation.method, path, query ?? body);
        const named = limit === 4 * MIB ? '4 MiB' : inPath ? `${limit} characters` : `${name}: `;
        expect.soft([400, 413], `${operation.route} ${name}`).toContain(answer.status);
        expect.soft(answer.body.detail, `${operation.route} ${name}`).toContain(named);
      }
    }
  });
});

it('refuses too long an address with a problem document, like any other input', async () => {
  const { body, headers } = await admin.send('GET', '/v1/users', { cursor: 'x'.repeat(16 * 1024) });
  expect(body).toMatchObject({ status: 413, code: 'too_large', detail: expect.stringContaining('16 KiB') });
  expect(headers.get('content-type')).toBe('application/problem+json');
});

describe('a body', () => {
  const nested = (levels: number) => `${'['.repeat(levels)}${']'.repeat(levels)}`;

  it('is refused on every route when too deep or too crowded', async () => {
    for (const { route, method, path } of routes.filter(({ body }) => body)) {
      const detail = async (body: string) => (await admin.send(method, path, body)).body.detail;
      expect(await detail(nested(65)), route).toContain('64 levels');
      expect(await detail(`[${'0,'.repeat(250_000)}0]`), route).toContain('250,000 values');
    }
    const line = await admin.send('POST', '/v1/import', nested(65), 'application/x-ndjson');
    expect(line.body.detail).toMatch(/line 1.*64 levels/);
  });

  it('may hold any brackets and commas as text', async () => {
    const content = `"\\${'[{,'.repeat(100_000)}\\`;
    const session = await admin.tell('u1', { role: 'assistant', content, ignored: JSON.parse(nested(61)) });
    expect((await admin.messages('u1', session))[0].content).toBe(content);
  });

  it.each([
    ['/v1/messages', 'application/json', 4 * MIB, '4 MiB'],
    ['/v1/chat/completions', 'application/json', 32 * MIB, '32 MiB'],
    ['/v1/import', 'application/x-ndjson', 32 * 1024 * MIB, '32 GiB'],
  ])('that is too long for %s is refused before it is sent', async (path, type, limit, named) => {
    const headers = { authorization: `Bearer ${admin.key}`, 'content-type': type, 'content-length': limit + 1 };
    const upload = request(admin.url + path, { method: 'POST', headers });
    upload.flushHeaders();
    const [response] = await once(upload, 'response');
    expect(JSON.parse(await text(response))).toMatchObject({ status: 413, detail: expect.stringContaining(named) });
    upload.destroy();
  });
});
