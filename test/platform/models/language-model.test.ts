import { inspect } from 'node:util';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { createLanguageModel, ModelFailure } from '#libs/platform/models/index.js';
import { LONG_SILENCE_MS, makeFetchImpatient } from '../../support/impatience.js';
import { ModelServer, type ScriptedReply } from '../../support/model-server.js';

const schema = z.object({ memories: z.array(z.object({ text: z.string(), type: z.enum(['fact', 'event']) })) });
const request = { system: 'Extract.', prompt: 'I live in Ghent', schema, name: 'memories', maxTokens: 300 };
const saying = (text: string) => ({ memories: [{ text, type: 'fact' }] });
const plain = saying('Lives in Ghent');
const tricky = saying('Ghent: ```json\n{"a": "}"}\n``` and </think> \\');
const [PLAIN, TRICKY] = [JSON.stringify(plain), JSON.stringify(tricky)];
const KEY = 'key-for-the-mock';

let server: ModelServer;
beforeEach(async () => void (server = await ModelServer.start()));
afterEach(async () => {
  vi.unstubAllEnvs();
  await server.close();
});

describe.each(['openai', 'anthropic'] as const)('%s', (provider) => {
  const model = (options = {}) =>
    createLanguageModel({
      provider,
      model: 'm',
      url: server.url(provider),
      apiKey: KEY,
      timeoutMs: 30_000,
      thinkingTokens: 1000,
      ...options,
    });
  const failureOf = async (asking: Promise<unknown>) => {
    const failure = await asking.catch((error) => error);
    expect(failure).toBeInstanceOf(ModelFailure);
    expect(inspect(failure)).not.toMatch(new RegExp(`Ghent|${KEY}`));
    return failure as ModelFailure;
  };

  it('asks for structured output and reports what was billed', async () => {
    server.script(PLAIN);
    expect(await model().ask(request)).toEqual({ answer: plain, usage: server.usage });
    const { body, headers, system, prompt } = server.chats[0]!;
    const format = provider === 'openai' ? body.response_format.json_schema : body.output_config.format;
    expect(format.schema).toMatchObject({ required: ['memories'], additionalProperties: false });
    expect([system, prompt, body.model, body.max_tokens]).toEqual([request.system, request.prompt, 'm', 1300]);
    expect(headers.authorization ?? headers['x-api-key']).toContain(KEY);
  });

  it.each([
    ['a fence', `\`\`\`json\n${PLAIN}\n\`\`\``, plain],
    ['a fence among remarks', `Here {you} go [1]:\n\`\`\`\n${PLAIN}\n\`\`\`\nAnything {else}?`, plain],
    ['reasoning with braces', `<think>Maybe {"memories": []} or {</think>\n${PLAIN}`, plain],
    ['reasoning opened by the template', `Maybe {"memories": []}</think>${PLAIN}`, plain],
    ['a fence inside a string', TRICKY, tricky],
    ['all of these at once', `<think>}</think>\n\`\`\`json\n${TRICKY}\n\`\`\``, tricky],
    ['a capitalised choice', PLAIN.replace('fact', 'Fact'), plain],
    ['nothing to keep', '{"memories": []}', { memories: [] }],
  ])('reads %s', async (_, text, answer) => {
    server.script(text);
    expect((await model().ask(request)).answer).toEqual(answer);
  });

  it.each<[string, ScriptedReply]>([
    ['truncated', { text: PLAIN, stop: 'truncated' }],
    ['truncated', { text: `${PLAIN.slice(0, -2)},{"text":"Pla` }],
    ['truncated', { text: `<think>Perhaps ${PLAIN}` }],
    ['refused', { text: 'Not about Ghent.', stop: 'refused' }],
    ['empty', { text: '' }],
    ['empty', { text: `<think>${PLAIN}</think>` }],
    ['invalid', { text: 'Ghent is lovely.' }],
    ['invalid', { text: '{memories: Ghent}' }],
    ['invalid', { text: PLAIN.replace('fact', 'Ghent') }],
    ['invalid', { text: `{"memories": []}\n${PLAIN}` }],
    ['schema_echo', { json: z.toJSONSchema(schema) }],
    ['schema_echo', { json: { name: 'memories', schema: z.toJSONSchema(schema) } }],
  ])('fails as %s, with the bill, on %j', async (reason, reply) => {
    server.script(reply);
    expect(await failureOf(model().ask(request))).toMatchObject({ reason, usage: server.usage });
  });

  it.each<[ScriptedReply, object]>([
    [
      { status: 429, headers: { 'retry-after': '7' } },
      { reason: 'rate_limited', retryAfterMs: 7000 },
    ],
    [{ status: 429 }, { reason: 'rate_limited', retryAfterMs: undefined }],
    [
      { status: 503, headers: { 'retry-after-ms': '250' } },
      { reason: 'http_error', retryAfterMs: 250 },
    ],
    [{ status: 401 }, { reason: 'http_error', status: 401 }],
    [{ raw: '', headers: { 'content-length': '0' } }, { reason: 'empty' }],
    [{ raw: '<html>Ghent' }, { reason: 'invalid' }],
    [{ raw: '{"error": "Ghent"}' }, { reason: 'invalid' }],
  ])('fails once, unbilled, on %j', async (reply, expected) => {
    server.reply = reply;
    expect(await failureOf(model().ask(request))).toMatchObject({ ...expected, usage: undefined });
    expect(server.chats).toHaveLength(1);
  });

  it.each([{ delayMs: Infinity }, { text: PLAIN, stallInBody: true }])('times out on %o', async (reply) => {
    server.script(reply);
    expect((await failureOf(model({ timeoutMs: 200 }).ask(request))).reason).toBe('timeout');
  });

  it("outwaits fetch's own limit", async () => {
    makeFetchImpatient();
    server.script({ text: PLAIN, delayMs: LONG_SILENCE_MS });
    expect((await model().ask(request)).answer).toEqual(plain);
  });

  it('says when the server is gone', async () => {
    const orphan = model();
    await server.close();
    expect((await failureOf(orphan.ask(request))).reason).toBe('unreachable');
  });

  it('estimates usage that the server leaves out', async () => {
    const body = {
      choices: [{ message: { content: PLAIN } }],
      content: [{ type: 'text', text: PLAIN }],
      stop_reason: null,
    };
    server.script({ raw: JSON.stringify(body) });
    expect((await model().ask(request)).usage).toEqual({ input: 6, output: 14 });
  });

  it("sends nothing from another program's environment", async () => {
    for (const name of ['API_KEY', 'AUTH_TOKEN', 'ORG_ID']) vi.stubEnv(`${provider.toUpperCase()}_${name}`, 'foreign');
    vi.stubEnv(`${provider.toUpperCase()}_CUSTOM_HEADERS`, 'x-token: foreign');
    server.script(PLAIN);
    await model({ apiKey: undefined }).ask(request);
    expect(JSON.stringify(server.chats[0]!.headers)).not.toContain('foreign');
  });
});
