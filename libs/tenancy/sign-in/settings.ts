import { z } from 'zod';
import { KinmemError } from '#libs/platform/errors.js';
import type { AddressPolicy } from '#libs/platform/outbound/index.js';
import { chosenId } from '../chosen-id.js';

/** Only those with a public key. With an HMAC, the published key would be the secret. */
const ALGORITHMS = ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512', 'ES256', 'ES384', 'ES512', 'EdDSA'] as const;

export const signInSchema = z.strictObject({
  issuer: chosenId.describe("The tokens' `iss`, exactly"),
  audience: chosenId.describe("Must be the tokens' `aud`, or one of them"),
  jwks_url: z
    .url({ error: 'must be a URL like https://host/path', normalize: true })
    .max(2000)
    .describe("The provider's public keys"),
  algorithms: z.array(z.enum(ALGORITHMS)).min(1).max(ALGORITHMS.length).default(['RS256']),
  user_claim: chosenId.default('sub').describe('The claim that holds the `user_id`'),
  required_claims: z
    .array(z.strictObject({ claim: chosenId, value: chosenId }))
    .max(20)
    .default([])
    .describe('Each claim must be that value, or a list that holds it'),
  name: chosenId.default('sign-in').describe('Shown as the source of what these users write'),
  role: z.enum(['reader', 'service']).default('service'),
  team: z.boolean().default(false).describe('Read and propose team memory'),
});

export type SignIn = z.infer<typeof signInSchema>;

export function requireSafeKeyAddress({ jwks_url }: SignIn, policy: AddressPolicy): void {
  const url = new URL(jwks_url);
  // Whoever could alter the keys on their way could sign in as anyone.
  const exposed = url.protocol !== 'https:' && !policy.isListed(url);
  const objection = policy.objectionTo(url) ?? (exposed ? 'must begin with https://' : null);
  if (objection) throw new KinmemError('invalid_request', `sign_in.jwks_url: ${objection}`);
}
