import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { contents } from '../../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../../support/kinmem.js';

const CASES = readFileSync(new URL('echoes.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n\n')
  .slice(1)
  .map((block) => {
    const [head, ...rest] = block.split('\n');
    const [type, fact] = head!.split(': ') as [string, string];
    const lines = rest.map((line) => ({
      goes: line[0] === '-',
      role: line[2] === 'a' ? 'assistant' : 'user',
      content: line.slice(4).replace(/[«»]/g, ''),
      judged: /«(.*)»/.exec(line)?.[1] ?? line.slice(4),
    }));
    return { type, fact, lines };
  });

describe.each([
  { name: 'with embeddings', env: {}, mostLeft: 13, mostLost: 2 },
  { name: 'by words alone', env: KEYWORDS_ONLY, mostLeft: 15, mostLost: 3 },
])('deleting by meaning, $name', ({ name, env, mostLeft, mostLost }) => {
  const kinmem = useKinmem(env);

  it(`leaves at most ${mostLeft} echoes, and takes at most ${mostLost} look-alikes`, { timeout: 600_000 }, async () => {
    const { app } = await kinmem.tenant();
    await kinmem.api.platform.embedder?.whenReady();
    const misses = { left: [] as string[], lost: [] as string[] };
    for (const [index, { type, fact, lines }] of CASES.entries()) {
      const user_id = `u${index}`;
      const { id } = await app.write(user_id, fact, { type });
      // The user's echoes are kept apart, or the assistant's would be found as replies to them.
      const isApart = (line: (typeof lines)[number]) => line.goes && line.role === 'user';
      const groups = [lines.filter((line) => !isApart(line)), lines.filter(isApart)].filter(({ length }) => length);
      const sessions = [];
      for (const group of groups)
        sessions.push(
          await app.say(
            user_id,
            group.map(({ role, content }) => ({ role, content })),
          ),
        );
      await app.delete(`/v1/memories/${id}`, { user_id });
      for (const [place, group] of groups.entries()) {
        const after = contents(await app.messages(user_id, sessions[place]!));
        group.forEach(({ goes, content, judged }, turn) => {
          const rest = content.replace(judged, '').replace(/[^\p{L}]/gu, '');
          const isGone = after[turn]!.replace('[deleted]', '').replace(/[^\p{L}]/gu, '') === rest;
          if (goes && !isGone) misses.left.push(`${fact} → ${after[turn]}`);
          if (!goes && after[turn] !== content) misses.lost.push(`${fact} → ${content}`);
        });
      }
    }
    const count = (goes: boolean) => CASES.flatMap(({ lines }) => lines).filter((line) => line.goes === goes).length;
    console.info(`${name}: ${CASES.length} facts, ${count(true)} echoes, ${count(false)} look-alikes`, misses);
    expect(misses.left.length).toBeLessThanOrEqual(mostLeft);
    expect(misses.lost.length).toBeLessThanOrEqual(mostLost);
  });
});
