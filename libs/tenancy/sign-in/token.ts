import { decodeJwt, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey, type JWTVerifyOptions } from 'jose';
import { KinmemError } from '#libs/platform/errors.js';
import { LONGEST_TOKEN_SECONDS } from '../caller.js';
import { chosenId } from '../chosen-id.js';
import type { SignIn } from './settings.js';

const CLOCK_SKEW_SECONDS = 30;
/** For a token that does not say which of the provider's keys signed it. */
const MOST_KEYS_TRIED = 5;

const TENANT_ID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
const PREFIXED = new RegExp(`^(${TENANT_ID})\\.(.+)$`);
const TENANT_AUDIENCE = new RegExp(`kinmem[:/](${TENANT_ID})$`);

export interface SignInToken {
  tenantId: string;
  jwt: string;
}

/**
 * The caller names the tenant, before the token or in its audience. Nothing is looked up by issuer: any tenant can
 * claim any issuer, and would then catch or block another's users.
 */
export function readSignInToken(credential: string): SignInToken | null {
  const [, tenantId, jwt] = PREFIXED.exec(credential) ?? [];
  if (tenantId && jwt) return { tenantId, jwt };
  const audiences = [unverifiedClaims(credential)?.aud].flat().filter((each) => typeof each === 'string');
  const [named, another] = new Set(audiences.flatMap((audience) => TENANT_AUDIENCE.exec(audience)?.[1] ?? []));
  return named && !another ? { tenantId: named, jwt: credential } : null;
}

/** Null unless the provider signed it. Only a token that it did sign is told which claim is wrong. */
export async function signedInUser(
  jwt: string,
  signIn: SignIn,
  keySets: AsyncIterable<JWTVerifyGetKey>,
  now: Date,
): Promise<{ userId: string; issuedAt: number } | null> {
  const { issuer, audience, algorithms } = signIn;
  if (unverifiedClaims(jwt)?.iss !== issuer) return null;
  const times = { currentDate: now, clockTolerance: CLOCK_SKEW_SECONDS, maxTokenAge: LONGEST_TOKEN_SECONDS };
  for await (const keys of keySets) {
    const claims = await verified(jwt, keys, { issuer, audience, algorithms, requiredClaims: ['exp'], ...times });
    if (claims) return { userId: userOf(claims, signIn), issuedAt: claims.iat! };
  }
  return null;
}

async function verified(jwt: string, keys: JWTVerifyGetKey, options: JWTVerifyOptions): Promise<JWTPayload | null> {
  try {
    return (await jwtVerify(jwt, keys, options)).payload;
  } catch (error) {
    if (error instanceof errors.JWTClaimValidationFailed || error instanceof errors.JWTExpired) refuse(error.claim);
    if (!(error instanceof errors.JWKSMultipleMatchingKeys)) return null;
    let tried = 0;
    for await (const key of error) {
      const claims = await verified(jwt, () => key, options);
      if (claims || ++tried === MOST_KEYS_TRIED) return claims;
    }
    return null;
  }
}

function userOf(claims: JWTPayload, { user_claim, required_claims }: SignIn): string {
  for (const { claim, value } of required_claims) if (![claims[claim]].flat().includes(value)) refuse(claim);
  // Some providers let a person type in any address, and some send this flag as a string.
  if (user_claim === 'email' && ![true, 'true'].includes(claims.email_verified as string)) refuse('email_verified');
  return chosenId.safeParse(claims[user_claim]).data ?? refuse(user_claim);
}

function unverifiedClaims(jwt: string): JWTPayload | null {
  try {
    return decodeJwt(jwt);
  } catch {
    return null;
  }
}

function refuse(claim: string): never {
  throw new KinmemError('unauthenticated', `${claim}: this claim of the token is missing, expired or not accepted`);
}
