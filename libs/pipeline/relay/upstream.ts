import { KinmemError } from '#libs/platform/errors.js';
import { patientFetch } from '#libs/platform/models/index.js';

const PASSED_HEADERS = /^(content-type|retry-after(-ms)?|x-should-retry|x-request-id|x-ratelimit-.*)$/;

export interface UpstreamAnswer {
  status: number;
  headers: Record<string, string>;
  /** An error's body comes whole, as a string. */
  body: AsyncIterable<Uint8Array> | string;
  /** The stream's usage was asked for by Kinmem, and not by the caller. */
  hideUsage: boolean;
}

/** None of the caller's headers go along, so neither does Kinmem's key. */
export async function callUpstream(
  { baseUrl, key }: { baseUrl: string; key: string | undefined },
  chat: object,
  signal: AbortSignal,
): Promise<UpstreamAnswer> {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/chat/completions`;
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const { response, hideUsage } = await askingForUsage(chat, (body) =>
    patientFetch(url, { method: 'POST', headers, body: JSON.stringify(body), signal }),
  ).catch(unreachable);

  const passed = Object.fromEntries([...response.headers].filter(([name]) => PASSED_HEADERS.test(name)));
  const head = { status: response.status, headers: passed, hideUsage };
  if (response.ok && response.body) return { ...head, body: response.body };
  // Some servers quote the key that they refuse, and it is the operator's.
  const text = await response.text().catch(unreachable);
  return { ...head, body: key ? text.replaceAll(key, '[redacted:token]') : text };
}

/** A stream reports usage only if asked, and nothing else shows hidden reasoning. Some servers refuse the option. */
async function askingForUsage(
  chat: { stream?: unknown; stream_options?: { include_usage?: unknown } | null },
  send: (body: object) => Promise<Response>,
): Promise<{ response: Response; hideUsage: boolean }> {
  if (chat.stream && !chat.stream_options?.include_usage) {
    const response = await send({ ...chat, stream_options: { ...chat.stream_options, include_usage: true } });
    if (![400, 422].includes(response.status)) return { response, hideUsage: true };
    await response.body?.cancel();
  }
  return { response: await send(chat), hideUsage: false };
}

function unreachable(): never {
  throw new KinmemError('upstream_unreachable', 'The model server at KINMEM_PROXY_URL cannot be reached.');
}
