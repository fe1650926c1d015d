import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { contents } from '../../support/client.js';
import { KEYWORDS_ONLY, useKinmem } from '../../support/kinmem.js';
import { ON_SERVERS } from '../../support/storage.js';

const CASES = readFileSync(new URL('echoes.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n\n')
  .slice(1)
  .map((block) => {
    const [head, ...rest] = block.split('\n');
    const [type, fact] = head!.split(': ') as [string, string];
    const lines = rest.map((line) => ({
      goes: line[0] === '-',
      role: line[2] === 'u' ? 'user' : 'assistant',
      isReply: line[2] === 'r',
      content: line.slice(4).replace(/[«»]/g, ''),
      judged: /«(.*)»/.exec(line)?.[1] ?? line.slice(4),
    }));
    return { type, fact, lines };
  });

// These judge sentences, which the kind of database has no part in. `deletion.test.ts` runs the same SQL on both.
describe.skipIf(ON_SERVERS).each([
  { name: 'with embeddings', env: {}, mostLeft: 6, mostLost: 2 },
  { name: 'by words alone', env: KEYWORDS_ONLY, mostLeft: 10, mostLost: 2 },
])('deleting by meaning, $name', ({ name, env, mostLeft, mostLost }) => {
  const kinmem = useKinmem(env);

  it(`leaves at most ${mostLeft} echoes, and takes at most ${mostLost} look-alikes`, { timeout: 600_000 }, async () => {
    const { app } = await kinmem.tenant();
    await kinmem.api.platform.embedder?.whenReady();
    const misses = { left: [] as string[], lost: [] as string[] };
    for (const [index, { type, fact, lines }] of CASES.entries()) {
      const user_id = `u${index}`;
      const { id } = await app.write(user_id, fact, { type });
      // A turn that says the fact gets a session of its own, or every other line would count as a reply to it.
      const sessionOf = ({ isReply, goes, role }: (typeof lines)[number]) =>
        isReply ? 'replies' : goes && role === 'user' ? 'repeats' : 'elsewhere';
      const groups = [...new Set(lines.map(sessionOf))].map((name) => lines.filter((line) => sessionOf(line) === name));
      const sessions = [];
      for (const group of groups) {
        const turns = group.map(({ role, content }) => ({ role, content }));
        sessions.push(await app.say(user_id, group[0]!.isReply ? [fact, ...turns] : turns));
      }
      await app.delete(`/v1/memories/${id}`, { user_id });
      for (const [place, group] of groups.entries()) {
        const after = contents(await app.messages(user_id, sessions[place]!)).slice(-group.length);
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
