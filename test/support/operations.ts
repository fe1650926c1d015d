import type { Client } from './client.js';

export interface Operation {
  /** Such as `GET /v1/memories/{id}`. */
  route: string;
  method: string;
  path: string;
  parameters: { name: string; in: string; schema: any }[];
  /** The schema of its JSON body, if it takes one. */
  body: any;
}

/** Every route in the service's OpenAPI document. */
export async function operations(client: Client): Promise<Operation[]> {
  const { paths } = await client.get('/openapi.json');
  return Object.entries<object>(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([verb, { parameters = [], requestBody }]) => {
      const method = verb.toUpperCase();
      const body = requestBody?.content['application/json']?.schema;
      return { route: `${method} ${path}`, method, path, parameters, body };
    }),
  );
}
