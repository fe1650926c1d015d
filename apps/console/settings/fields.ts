import type { Answer } from 'kinmem/client';

export type Settings = Answer<'GET /v1/settings'>;
export type Group = 'team' | 'signIn' | 'privacy' | 'keeping' | 'forgetting' | 'recall' | 'context';

/** Every setting has its place here, so a new one does not compile until it has. The API checks the ranges. */
export const GROUP_OF: Record<keyof Settings, Group> = {
  sharing: 'team',
  timezone: 'team',
  reminder_lead_hours: 'team',
  sign_in: 'signIn',
  redact_contact_details: 'privacy',
  message_retention_days: 'privacy',
  confidential_terms: 'privacy',
  extract_idle_seconds: 'keeping',
  min_confidence: 'keeping',
  duplicate_similarity: 'keeping',
  working_ttl_seconds: 'forgetting',
  event_expiry_hours: 'forgetting',
  short_dormancy_days: 'forgetting',
  long_dormancy_days: 'forgetting',
  dormancy_confidence: 'forgetting',
  relevance_floor: 'recall',
  half_life_days: 'recall',
  synonyms: 'recall',
  context_max_tokens: 'context',
  context_max_items: 'context',
  context_item_tokens: 'context',
  context_preamble: 'context',
};

/** Whether maintenance would then delete messages that it now keeps. */
export function shortensRetention(saved: Settings, edited: Settings): boolean {
  return (edited.message_retention_days ?? Infinity) < (saved.message_retention_days ?? Infinity);
}

export const WIDE = { gridColumn: '1 / -1' };

export const pieces = (text: string, between: RegExp) =>
  text
    .split(between)
    .map((piece) => piece.trim())
    .filter(Boolean);
