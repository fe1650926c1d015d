// Users who have something deleted, forgotten or erased while a fault strikes. `call` reaches the API as one of them.

const TOLD = 'told';

async function say(call, session, turns) {
  await call('POST', '/v1/messages', { session_id: session, messages: turns });
  await call('POST', `/v1/sessions/${session}/flush`, { end: true, wait_ms: 0 });
}

/** The fact, an assistant's echo of it, and in another session something that is to stay. */
export async function tellFact(call, { fact, echo, kept }) {
  await say(call, 'other', [{ id: 'kept', role: 'user', content: kept }]);
  await say(call, TOLD, [
    { id: 'fact', role: 'user', content: fact },
    { id: 'echo', role: 'assistant', content: echo },
  ]);
}

/** Notes the memories that hold the fact, and so that there was something to remove. */
export async function findMemories(call, removal) {
  const { items } = JSON.parse(await call('GET', '/v1/memories'));
  removal.memoryIds = items.filter(({ content }) => content.includes(removal.name)).map(({ id }) => id);
}

export async function remove(call, { way, user, memoryIds, fact, request }) {
  if (way === 'deleted') for (const id of memoryIds) await call('DELETE', `/v1/memories/${id}`);
  if (way === 'forgotten') await say(call, 'later', [{ id: 'request', role: 'user', content: request }]);
  if (way === 'erased') {
    // So that a job has the text in hand when its user goes.
    await say(call, 'later', [{ id: 'again', role: 'user', content: fact }]);
    await call('DELETE', `/v1/users/${user}`);
  }
}

/** Notes all that the user can still be shown, and then gives up what a forgetting holds for its undo. */
export async function readBack(call, removal) {
  const query = 'What is my cat called? 我的猫叫什么？';
  removal.served = {
    'the export': await call('GET', '/v1/export'),
    'a context': await call('POST', '/v1/context', { query }),
    'a search': await call('POST', '/v1/search', { query, sources: ['memory', 'summary', 'message'] }),
  };
  if (removal.way !== 'forgotten') return;
  for (const { id } of JSON.parse(await call('GET', '/v1/forgotten')).items)
    await call('DELETE', `/v1/forgotten/${id}`);
}
