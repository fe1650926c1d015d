import { type ErrorCode, KinmemError } from 'kinmem/client';
import { catalogue, useText } from '../language/language.js';

const ADVICE = catalogue(
  {
    invalid_request: 'Kinmem did not accept this. Check the values and try again.',
    unauthenticated: 'This key or token is unknown, revoked or expired. Ask your admin for a new one.',
    forbidden: 'Your key does not allow this. Ask your admin.',
    tenant_suspended: 'This tenant is suspended. Ask the operator to resume it.',
    not_found: 'This no longer exists. It may have been deleted.',
    conflict: 'This has changed in the meantime. Look at it again.',
    too_large: 'This is too large. Try a smaller part.',
    rate_limited: 'Too many requests. Wait a minute and try again.',
    unreachable: 'Kinmem cannot be reached. Check your connection and try again.',
    timeout: 'Kinmem took too long to answer. Try again.',
    internal: 'Something went wrong. Try again, and tell the operator if it lasts.',
  } satisfies Partial<Record<ErrorCode, string>>,
  {
    invalid_request: '提交的内容有误，请检查后重试。',
    unauthenticated: '密钥或令牌无效，可能已被吊销或过期。请向管理员申请新的。',
    forbidden: '当前密钥无权执行此操作，请联系管理员。',
    tenant_suspended: '该租户已被停用，请联系运维人员恢复。',
    not_found: '找不到这条记录，可能已被删除。',
    conflict: '这条记录刚刚有变动，请重新查看。',
    too_large: '内容过大，请缩减后重试。',
    rate_limited: '请求过于频繁，请一分钟后再试。',
    unreachable: '无法连接 Kinmem，请检查网络后重试。',
    timeout: 'Kinmem 响应超时，请重试。',
    internal: '出了点问题，请重试；如果反复出现，请联系运维人员。',
  },
);

/** What to do about an error, in the reader's language. The API's own detail is English. */
export function useAdvice(): (error: Error) => string {
  const advice: Partial<Record<ErrorCode, string>> & { internal: string } = useText(ADVICE);
  return (error) => (error instanceof KinmemError && advice[error.code]) || advice.internal;
}
