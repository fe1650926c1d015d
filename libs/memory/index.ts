import { Listings } from './listings.js';
import { Memories } from './memories.js';
import { Overviews } from './overviews.js';
import { Owners } from './owners.js';
import { Backfill } from './search/backfill.js';

export * from './fading.js';
export * from './listings.js';
export * from './memories.js';
export * from './merged.js';
export * from './overviews.js';
export * from './owners.js';
export * from './reading.js';
export * from './related.js';
export * from './reminders.js';
export * from './search/backfill.js';
export * from './search/candidates.js';
export * from './search/embeddings.js';
export * from './search/items.js';
export * from './search/records.js';
export * from './search/texts.js';
export * from './sessions.js';
export * from './settle.js';
export * from './standing.js';
export * from './statements.js';
export * from './versions.js';
export * from './working-notes.js';

export const MEMORY_SERVICES = [Listings, Memories, Overviews, Owners, Backfill];
