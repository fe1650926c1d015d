import { LRUCache } from 'lru-cache';
import { IANAZone } from 'luxon';
import { z } from 'zod';
import type { RedactionRules } from '#libs/language/secrets/index.js';
import { cleanText } from '#libs/language/text/index.js';
import type { Transaction } from '#libs/platform/database/index.js';
import { signInSchema } from './sign-in/settings.js';

const knownZones = new LRUCache<string, boolean>({ max: 1000, memoMethod: (name) => IANAZone.isValidZone(name) });
/** Asking is slow, and Luxon's own cache would keep every wrong name for good. */
const isZone = (name: string) => knownZones.memo(name);

export const timezoneSchema = z
  .string()
  .max(64, { abort: true })
  .refine(isZone, 'must be an IANA time zone, such as Asia/Shanghai');

const phrase = (longest: number) => z.string().overwrite(cleanText).trim().min(1).max(longest);
const share = z.number().min(0).max(1);
const days = z.number().positive().max(36_500);

export const settingsSchema = z.strictObject({
  timezone: timezoneSchema.describe('For users who have never sent one'),
  sign_in: signInSchema.nullable().describe("Accept tokens from the company's identity provider"),
  redact_contact_details: z.boolean().describe('Also redact phone numbers and personal email addresses'),
  confidential_terms: z.array(phrase(200)).max(1000).describe('Redacted wherever they appear'),
  extract_idle_seconds: z.number().min(0).max(300).describe('Silence after which a session is extracted'),
  min_confidence: share.describe('Extracted candidates under it are dropped'),
  duplicate_similarity: share.describe('Above it, two sentences with the same values are one memory'),
  sharing: z.enum(['review', 'open', 'off']).describe("What happens to a project's conventions and decisions"),
  working_ttl_seconds: z.int().min(1).max(2_592_000).describe('How long working memory lives after its last write'),
  message_retention_days: days.nullable().describe('Older messages are deleted; null keeps them'),
  event_expiry_hours: z.number().min(0).max(87_600).describe('How long an event stays active after it ends'),
  short_dormancy_days: days.describe('A short-term memory not said again for so long goes dormant'),
  long_dormancy_days: days.describe('A doubtful long-term memory neither said nor used for so long goes dormant'),
  dormancy_confidence: share.describe('Under it, a long-term memory is doubtful'),
  reminder_lead_hours: z.number().min(0).max(8760).describe('How far ahead of an event its reminder comes'),
  synonyms: z
    .array(z.array(phrase(100)).min(2).max(20))
    .max(500)
    .describe('Groups of words that find each other'),
  relevance_floor: share.describe('Matches under it are dropped'),
  half_life_days: z
    .strictObject({ event: days, fact: days, decision: days, preference: days, convention: days })
    .describe('Age that halves the recency term; the short tier ages like an event'),
  context_max_tokens: z.int().min(50).max(32_000).describe('The budget of a context that names none'),
  context_max_items: z.int().min(1).max(200),
  context_item_tokens: z.int().min(20).max(2000).describe('Longer items are reduced to their relevant part'),
  context_preamble: phrase(1000).nullable().describe('Replaces the built-in English and Chinese preambles'),
});

export type Settings = z.infer<typeof settingsSchema>;

export const settingsChangesSchema = settingsSchema
  .extend({ sign_in: signInSchema.partial().nullable().describe('Merged into the stored fields; null turns it off') })
  .partial();

export type SettingsChanges = z.infer<typeof settingsChangesSchema>;

export const DEFAULT_SETTINGS: Settings = {
  timezone: 'UTC',
  sign_in: null,
  redact_contact_details: true,
  confidential_terms: [],
  extract_idle_seconds: 40,
  min_confidence: 0.6,
  duplicate_similarity: 0.95,
  sharing: 'review',
  working_ttl_seconds: 7200,
  message_retention_days: null,
  event_expiry_hours: 72,
  short_dormancy_days: 14,
  long_dormancy_days: 60,
  dormancy_confidence: 0.6,
  reminder_lead_hours: 24,
  synonyms: [
    ['postgres', 'postgresql'],
    ['kubernetes', 'k8s'],
    ['database', 'db'],
    ['repository', 'repo'],
    ['production', 'prod'],
    ['allergy', 'allergic'],
  ],
  relevance_floor: 0.3,
  half_life_days: { event: 7, fact: 30, decision: 30, preference: 180, convention: 180 },
  context_max_tokens: 800,
  context_max_items: 16,
  context_item_tokens: 200,
  context_preamble: null,
};

/** A tenant stores only what it changed, so that it gains from better defaults. */
export function withDefaults(changed: unknown): Settings {
  return { ...DEFAULT_SETTINGS, ...(changed as Partial<Settings>) };
}

export async function loadSettings(tx: Transaction, tenantId: string): Promise<Settings> {
  return withDefaults((await tx.tenant.findUnique({ where: { id: tenantId } }))?.settings);
}

export function redactionRules(settings: Settings): RedactionRules {
  return { contactDetails: settings.redact_contact_details, confidentialTerms: settings.confidential_terms };
}
