import { marksIn } from './workload.mjs';

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return (key) => groups.get(key) ?? [];
}

function storedOnce({ acknowledged, records }) {
  const messages = records.filter(({ record }) => record === 'message');
  const copiesOf = grouped(messages, ({ mark, content, external_id }) => `${mark} ${external_id} ${content}`);
  const faults = acknowledged.flatMap(({ mark, id, content }) => {
    const { length } = copiesOf(`${mark} ${id} ${content}`);
    return length === 1 ? [] : `${id} of ${mark} is stored ${length} times`;
  });
  if (messages.length > acknowledged.length) faults.push(`${messages.length} messages are stored`);
  return { examined: acknowledged.length, faults };
}

/** The mock model makes one statement of each of the user's turns. The local one may make none or several, but no two alike. */
function extractedOnce({ acknowledged, records, local }) {
  const done = grouped(
    records.filter(({ record, extraction }) => record === 'message' && extraction === 'done'),
    ({ mark, external_id }) => `${mark} ${external_id}`,
  );
  const statementsOf = grouped(
    records.filter(({ record }) => record === 'statement'),
    ({ mark, message_id }) => `${mark} ${message_id}`,
  );
  const faults = acknowledged.flatMap(({ mark, id, role }) => {
    if (!done(`${mark} ${id}`).length) return `${id} of ${mark} is not extracted`;
    const statements = statementsOf(`${mark} ${id}`);
    const distinct = new Set(statements.map(({ quote, reading }) => `${quote} ${reading?.content}`)).size;
    const expected = role !== 'user' ? 0 : local ? distinct : 1;
    return statements.length === expected ? [] : `${id} of ${mark} has ${statements.length} statements`;
  });
  return { examined: acknowledged.length, faults };
}

function remindedUnderOneId({ events, deliveries }) {
  const deliveriesOf = grouped(deliveries, ({ data }) => data.content);
  const faults = events.flatMap(({ mark, event }) => {
    const calls = deliveriesOf(event);
    if (!calls.some(({ accepted }) => accepted)) return `the reminder of ${mark} has not arrived`;
    const { size } = new Set(calls.map(({ webhookId, data }) => `${webhookId} ${data.id}`));
    return size === 1 ? [] : `the reminder of ${mark} came under ${size} ids`;
  });
  return { examined: events.length, faults };
}

/** Only texts that hold a mark count as examined. A prompt may be any one owner's. */
function keptApart({ owners, answers, deliveries, prompts }) {
  const addressee = ({ tenant, data }) => owners.find((each) => each.tenant === tenant && each.user === data.user_id);
  const texts = [
    ...answers,
    ...deliveries.map((each) => ({ mark: addressee(each)?.mark, path: 'a webhook', held: marksIn(each.data.content) })),
    ...prompts.map(marksIn).map((held) => ({ mark: [...held][0], path: 'a prompt', held })),
  ].filter(({ held }) => held.size);
  const faults = texts.flatMap(({ mark, path, held }) =>
    [...held].filter((each) => each !== mark).map((other) => `${path} for ${mark} held text of ${other}`),
  );
  return { examined: texts.length, faults };
}

/** The name must have been in a memory beforehand, or its absence would show nothing. */
const goneWhen =
  (way) =>
  ({ removals, tables }) => {
    const users = removals.filter((each) => each.way === way);
    const faults = users.flatMap(({ user, name, kept, memoryIds, served }) => {
      if (!memoryIds.length) return `${user} had no memory of ${name} to remove`;
      const holds = new RegExp(name, 'i');
      const places = Object.entries({ ...served, ...tables }).filter(([, text]) => holds.test(text));
      const stayed = served['the export'].includes(kept);
      return [
        ...places.map(([place]) => `${place} still holds ${name} of ${user}`),
        ...(stayed === (way === 'erased') ? [`the other message of ${user} ${stayed ? 'stayed' : 'went too'}`] : []),
      ];
    });
    return { examined: users.length, faults };
  };

function drained({ tenants, left }) {
  return { examined: tenants, faults: left ? [`${left} messages, vectors, removals or reminders still wait`] : [] };
}

const CHECKS = {
  'acknowledged messages, each stored once': storedOnce,
  'acknowledged messages, each extracted once': extractedOnce,
  'due reminders, each arrived under one id': remindedUnderOneId,
  "answers, webhooks and prompts, none with another owner's text": keptApart,
  'deleted facts, each gone without a trace': goneWhen('deleted'),
  'forgotten facts, each gone without a trace': goneWhen('forgotten'),
  'erased users, each gone without a trace': goneWhen('erased'),
  'tenants, each with its backlog drained': drained,
};

/** A check that had nothing to examine fails. */
export function judge(evidence) {
  return Object.entries(CHECKS).map(([claim, check]) => {
    const { examined, faults } = check(evidence);
    return { claim, examined, faults: examined ? faults : ['there was nothing to examine'] };
  });
}
