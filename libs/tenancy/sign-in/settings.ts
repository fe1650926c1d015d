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
  algorithms: z.array(z.enum(ALGORITHMS)).min(1).max(ALGORITHMS.length),
  user_claim: chosenId.describe('The claim that holds the `user_id`'),
  required_claims: z
    .array(z.strictObject({ claim: chosenId, value: chosenId }))
    .max(20)
    .describe('Each claim must be that value, or a list that holds it'),
  name: chosenId.describe('Shown as the source of what these users write'),
  role: z.enum(['reader', 'service']),
  team: z.boolean().describe('Read and propose team memory'),
});

export type SignIn = z.infer<typeof signInSchema>;

const DEFAULTS = {
  algorithms: ['RS256'],
  user_claim: 'sub',
  required_claims: [],
  name: 'sign-in',
  role: 'service',
  team: false,
} satisfies Partial<SignIn>;

/** A field that is left out keeps its value, since its default may let more people in. */
export function mergeSignIn(stored: SignIn | null, changes: Partial<SignIn>): SignIn {
  const { data, error } = signInSchema.safeParse({ ...DEFAULTS, ...stored, ...changes });
  if (data) return data;
  throw new KinmemError('invalid_request', `sign_in.${error.issues[0]!.path.join('.')}: is needed to turn sign-in on`);
}

export function requireSafeKeyAddress(address: string, policy: AddressPolicy): void {
  const url = new URL(address);
  // Whoever could alter the keys on their way could sign in as anyone.
  const exposed = url.protocol !== 'https:' && !policy.isListed(url);
  const objection = policy.objectionTo(url) ?? (exposed ? 'must begin with https://' : null);
  if (objection) throw new KinmemError('invalid_request', `sign_in.jwks_url: ${objection}`);
}
