import { Audit } from './audit.js';
import { Keys } from './keys.js';
import { Metering } from './metering.js';
import { RequestLimit } from './request-limit.js';
import { Tenants } from './tenants.js';

export * from './audit.js';
export * from './caller.js';
export * from './chosen-id.js';
export * from './credentials.js';
export * from './key-secret.js';
export * from './keys.js';
export * from './metering.js';
export * from './request-limit.js';
export * from './service-keys.js';
export * from './settings.js';
export { ProviderKeys } from './sign-in/provider-keys.js';
export { type SignInToken, readSignInToken } from './sign-in/token.js';
export * from './tenants.js';

export const TENANCY_SERVICES = [Audit, Keys, Metering, RequestLimit, Tenants];
export { type Timestamp, zoneFor } from './zones.js';
