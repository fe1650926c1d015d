import { expect, it } from 'vitest';
import { judge } from '../../scripts/chaos/checks.mjs';

const [mark, other] = ['qzaaqz', 'qzbaqz'];

function soundRun() {
  const owner = { tenant: 0, user: 'u0', mark, event: `Dentist at ${mark}` };
  const content = `I collect stamps from ${mark}`;
  const delivery = () => ({ tenant: 0, webhookId: 'w', data: { id: 'r', user_id: 'u0', content: owner.event } });
  return {
    owners: [owner, { tenant: 1, user: 'u0', mark: other }],
    acknowledged: [{ mark, id: 'm', role: 'user', content }],
    records: [
      { mark, record: 'message', external_id: 'm', content, extraction: 'done' },
      { mark, record: 'statement', message_id: 'm' },
    ],
    events: [owner],
    deliveries: [false, true].map((accepted) => ({ ...delivery(), accepted })),
    answers: [{ mark, path: '/v1/context', held: new Set([mark]) }],
    prompts: [content],
    removals: ['deleted', 'forgotten', 'erased'].map((way) => ({
      way,
      user: way,
      name: `Vex${way}`,
      kept: 'I row.',
      memoryIds: ['m'],
      served: { 'the export': way === 'erased' ? '' : 'I row.' },
    })),
    tables: { 'the table messages': content },
    tenants: 2,
    left: 0,
  };
}

it.each<[string, (run: any) => unknown, RegExp]>([
  ['nothing', () => {}, /^$/],
  ['a lost message', (run) => run.records.shift(), /stored 0 times/],
  ['a doubled message', (run) => run.records.push(run.records[0]), /stored 2 times/],
  ['a failed extraction', (run) => (run.records[0].extraction = 'failed'), /is not extracted/],
  ['a lost statement', (run) => run.records.pop(), /has 0 statements/],
  ['a doubled statement', (run) => run.records.push(run.records[1]), /has 2 statements/],
  ['a reminder that was only refused', (run) => run.deliveries.pop(), /has not arrived/],
  ['a second webhook id', (run) => (run.deliveries[1].webhookId = 'x'), /under 2 ids/],
  ['a second reminder id', (run) => (run.deliveries[1].data.id = 'x'), /under 2 ids/],
  ['a leak in an answer', (run) => run.answers[0].held.add(other), /context for qzaaqz held text of qzbaqz/],
  ["a webhook at another tenant's address", (run) => (run.deliveries[1].tenant = 1), /webhook for qzbaqz held/],
  ['a leak in a prompt', (run) => run.prompts.push(`${mark} ${other}`), /a prompt .* held/],
  ['nothing in a turn that the local model left out', (run) => (run.local = run.records.pop()), /^$/],
  [
    'a statement that the local model doubled',
    (run) => (run.local = run.records.push(run.records[1])),
    /has 2 statements/,
  ],
  [
    'a deleted name in a context',
    (run) => (run.removals[0].served['a context'] = 'Vexdeleted'),
    /a context still holds/,
  ],
  ['a forgotten name in the index', (run) => (run.tables.terms = 'vexforgotten 1'), /terms still holds Vexforgotten/],
  ['a deletion that took too much', (run) => (run.removals[0].served['the export'] = ''), /of deleted went too/],
  ["an erased user's message", (run) => (run.removals[2].served['the export'] = 'I row.'), /of erased stayed/],
  ['a fact that was never stored', (run) => (run.removals[1].memoryIds = []), /had no memory/],
  ['a backlog', (run) => (run.left = 1), /still wait/],
  ['an empty run', (run) => (run.acknowledged = []), /nothing to examine/],
])("the chaos run's checks find %s", (_, spoil, found) => {
  const run = soundRun();
  spoil(run);
  const faults = judge(run).flatMap((result) => result.faults);
  expect(faults.join()).toMatch(found);
});
