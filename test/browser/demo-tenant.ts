import { wholeTenant } from '#libs/platform/database/index.js';
import { daysFromNow } from '../support/client.js';
import type { TestKinmem } from '../support/kinmem.js';

const assistant = (content: string) => ({ role: 'assistant', content });

const EARLIER = [
  ['I am allergic to peanuts.', 26, 'voice'],
  ['Answer me briefly, with the code first.', 26, 'code'],
  ['我喜欢喝乌龙茶，不加糖。', 22, 'chat'],
  ['My daughter Nora is seven.', 19, 'voice'],
  ['I live in Leeds.', 19, 'chat'],
  ['I prefer an aisle seat on flights.', 12, 'voice'],
  ['My editor is Neovim.', 8, 'code'],
  ['I cycle to the office on Tuesdays.', 5, 'chat'],
] as const;

/** An invented team, with something on every page. */
export async function demoTenant(kinmem: TestKinmem, hookUrl: string) {
  const { id, admin, app: chat, keyFor } = await kinmem.tenant();
  await kinmem.operator.patch(`/v1/admin/tenants/${id}`, {
    name: 'Larkspur Books',
    limits: { model_tokens_per_day: 500_000 },
  });
  await admin.post('/v1/webhooks', { url: hookUrl, events: ['reminder.due', 'review.opened'] });
  const assistants = { chat, voice: await keyFor('voice'), code: await keyFor('claude-code', { team: true }) };
  const { voice, code } = assistants;

  for (const [content, days, by] of EARLIER)
    await assistants[by].write('ada', content, { at: daysFromNow(-days), pinned: content.includes('peanuts') });
  await chat.say(
    'ada',
    [
      'Can you help me plan a budget for the office move?',
      assistant('Of course. What is your role there?'),
      'I work in finance. Well, I sit next to them this quarter.',
      assistant('Then let us start with the fixed costs.'),
    ],
    { session_id: 'office-move', at: daysFromNow(-3), end: true },
  );
  const [mistaken] = await chat.memories('ada', { text: 'finance' });
  const ada = await keyFor('console', { user_id: 'ada', team: true });
  await ada.post(`/v1/memories/${mistaken.id}/feedback`, { verdict: 'wrong', correction: 'I work in publishing.' });
  await admin.write('ada', 'We deploy on Thursdays.', { visibility: 'team', project: 'shop', at: daysFromNow(-15) });
  await code.say(
    'ada',
    ['From now on we deploy on Tuesdays.', assistant('Noted. I have updated the release script.')],
    { session_id: 'release-script', project: 'shop', end: true },
  );
  await code.say('mei', ['帮我看看构建为什么失败。这个项目统一用 pnpm。', assistant('是锁文件冲突，已经修复了。')], {
    session_id: '修复构建',
    project: 'shop',
    end: true,
  });
  for (const [content, days] of [
    ['Dentist appointment at the Park Row surgery.', 0.5],
    ['下周去上海参加书展。', 6],
  ] as const) {
    await voice.write('ada', content, { type: 'event', event_at: daysFromNow(days) });
  }
  await voice.write('ada', 'Renew the passport.', { type: 'task' });
  const { id: misheard } = await voice.write('mei', 'I drive a Volvo.', { at: daysFromNow(-5) });
  await voice.post(`/v1/memories/${misheard}/feedback`, { user_id: 'mei', verdict: 'wrong' });
  await admin.post('/v1/maintenance');
  await admin.post('/v1/rejudging', { preview: true });

  await failExtraction(kinmem, id, await voice.say('mei', 'Put the kettle on.', { session_id: 'kitchen-0412' }));
  const used = Array.from({ length: 24 }, (_, day) => ({
    tenantId: id,
    day: new Date(daysFromNow(-day)),
    assistant: 'chat',
    calls: 20 + day,
    inputTokens: 30_000 + ((day * 7919) % 40_000),
    outputTokens: 4000 + ((day * 1709) % 6000),
  }));
  await kinmem.api.platform.database.transaction(wholeTenant({ tenantId: id }), (tx) =>
    tx.modelUsage.createMany({ data: used }),
  );
  return { admin, ada, mistakenId: mistaken.id as string };
}

/** Leaves a session as five failed tries would. */
export async function failExtraction(kinmem: TestKinmem, tenantId: string, sessionId: string): Promise<void> {
  await kinmem.api.platform.database.transaction(wholeTenant({ tenantId }), (tx) =>
    tx.message.updateMany({ where: { tenantId, sessionId }, data: { extraction: 'failed', failure: 'timeout' } }),
  );
}
