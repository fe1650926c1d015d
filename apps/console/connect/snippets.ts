export type Way = 'HTTP' | 'TypeScript' | 'Python' | 'Claude Code' | 'MCP';

/** No name that anyone typed goes into these, so they are safe to paste into a shell. */
export function snippets(url: string, key: string, said: string, asked: string): Record<Way, string> {
  const exported = `export KINMEM_URL='${url}' KINMEM_API_KEY=${key}`;
  const post = (path: string, body: object) =>
    `curl "$KINMEM_URL${path}" -H "Authorization: Bearer $KINMEM_API_KEY" \\
  -H 'Content-Type: application/json' -d '${JSON.stringify(body)}'`;
  return {
    HTTP: [
      exported,
      post('/v1/memories', { user_id: 'me', content: said }),
      post('/v1/context', { user_id: 'me', query: asked }),
    ].join('\n\n'),
    TypeScript: `// ${exported}
import { Kinmem, Turns } from 'kinmem/client';

const turns = new Turns(new Kinmem());
const messages = [{ role: 'user', content: '${asked}' }];
const reply = await turns.run({ user_id: 'me', session_id: 'first', messages }, callModel);
await turns.sent();`,
    Python: `# ${exported}
from kinmem import Kinmem, Turns

messages = [{"role": "user", "content": "${asked}"}]
with Kinmem() as kinmem:
    reply = Turns(kinmem).run(messages, call_model, user_id="me", session_id="first")`,
    'Claude Code': `${exported}\nkinmem connect claude-code`,
    MCP: JSON.stringify(
      { mcpServers: { kinmem: { type: 'http', url: `${url}/mcp`, headers: { Authorization: `Bearer ${key}` } } } },
      null,
      2,
    ),
  };
}
