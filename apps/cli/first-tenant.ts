import { Keys, operatorOf, Tenants } from '#libs/tenancy/index.js';
import type { Listening } from '#apps/api/index.js';

/** Creates a tenant with two assistants if there is none yet, and returns what a newcomer needs to try it. */
export async function welcome({ app, url }: Listening, operatorKeyFile: string): Promise<string | null> {
  const tenants = app.get(Tenants);
  if ((await tenants.list({ limit: 1 })).items.length) return null;
  const tenant = await tenants.create({ name: 'default' });

  const request = async (assistant: string, path: string, body: object) => {
    const { secret } = await app
      .get(Keys)
      .create(operatorOf(tenant.id), { name: assistant, role: 'service', team: true });
    return `  curl ${url}${path} -H 'Authorization: Bearer ${secret}' \\
    -H 'Content-Type: application/json' -d '${JSON.stringify(body)}'`;
  };
  return `
Kinmem made your first tenant. Its keys are shown only now.

  Tenant admin key: ${tenant.adminKey}
  The operator's key, which manages tenants, is in ${operatorKeyFile}

Tell the voice assistant something:

${await request('voice', '/v1/memories', { user_id: 'me', content: 'I am allergic to peanuts.' })}

Then get the chat assistant's context:

${await request('chat', '/v1/context', { user_id: 'me', query: 'What should I cook tonight?' })}

Sign in to the console at ${url} with the admin key. Every route is described at ${url}/docs
`;
}
