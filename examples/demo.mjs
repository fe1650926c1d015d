// Three assistants and two people share one memory. Run it with `npm run demo`.
import { Kinmem } from 'kinmem/client';
import { startThrowawayService } from './throwaway-service.mjs';

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
process.stdout.on('error', () => process.exit(1));

const scene = (title) => console.log(`\n${title}`);
const show = (text) => console.log(text.replace(/^/gm, '   '));

async function tell(assistant, session, ...sentences) {
  for (const content of sentences) {
    show(`> ${content}`);
    await assistant.addMessages({ ...session, messages: [{ role: 'user', content }] });
  }
  const { user_id, session_id } = session;
  await assistant.flush({ id: session_id, user_id });
  for await (const { type, content } of assistant.memories({ user_id, session_id })) show(`kept (${type}): ${content}`);
}

async function ask(assistant, asker, query) {
  const { context } = await assistant.context({ ...asker, query, format: 'markdown' });
  show(`> ${query}`);
  show(context || '(no context)');
}

console.log('Starting a throwaway Kinmem, with no model key. The first run downloads 480 MB...');
const { url, admin, keyFor, stop } = await startThrowawayService();
const [voice, code, chat] = await Promise.all(
  ['voice', 'code', 'chat'].map(async (name) => new Kinmem({ url, apiKey: await keyFor(name) })),
);

scene('1. Mei talks to the voice assistant.');
await tell(
  voice,
  { user_id: 'mei', session_id: 'morning-call', timezone: 'Asia/Shanghai' },
  'Good morning! How is the weather?',
  'I prefer window seats on flights.',
  "I'm flying to Tokyo next Friday.",
);

scene('2. Mei works on the shop project with the code assistant.');
await tell(code, { user_id: 'mei', session_id: 'checkout-fix', project: 'shop' }, 'We use pnpm in this repo.');

scene("3. That sounds like a team rule, so it waits for review. Mei's teammate Raj does not get it yet.");
const raj = { user_id: 'raj', project: 'shop' };
await ask(code, raj, 'Which package manager do we use?');

scene('4. An admin reviews it.');
for await (const { id, content } of admin.list('GET /v1/reviews')) {
  await admin.call('POST /v1/reviews/{id}', { id, decision: 'approve' });
  show(`approved: ${content}`);
}

scene("5. Raj asks again, and his assistant's prompt gets the rule.");
await ask(code, raj, 'Which package manager do we use?');

scene('6. Mei opens the chat assistant, which knows what she told the voice assistant.');
await ask(chat, { user_id: 'mei' }, 'Help me pick a seat for my flight to Tokyo.');

scene("7. Raj asks the chat assistant about Mei's trip, which is private.");
await ask(chat, { user_id: 'raj' }, 'When is Mei flying to Tokyo, and which seat does she prefer?');

await stop();
console.log('\nThe service and its data are gone. `npm start` runs one that stays.');
