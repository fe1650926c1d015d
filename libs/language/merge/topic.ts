import { tag } from '#libs/language/grammar/index.js';
import { fold, isNegated } from '#libs/language/text/index.js';
import { type Listing, readFrame } from './lists.js';

/** A longer sentence is no fragment. */
const LONGEST_FRAGMENT = 80;

/**
 * Equal for fragments about one person and one sort of thing, in one language: two liked colour schemes, but not a
 * liked seat. Null for a sentence that stays as it is, such as one that gives the only value there can be.
 */
export function topicOf(content: string): string | null {
  const listing = content.length <= LONGEST_FRAGMENT && readFrame(content);
  const sort = listing && (listing.about ?? headOf(listing));
  return listing && sort ? JSON.stringify([listing.language, listing.person, isNegated(listing.lead), sort]) : null;
}

/** The noun that ends the item's first phrase. The segmenter splits 悬疑电影 and leaves 科幻电影 whole, so Chinese goes by its end. */
function headOf({ lead, item, language }: Listing): string | undefined {
  if (language === 'zh') return fold(item.slice(-2));
  const words = tag(lead + item).filter(({ index }) => index >= lead.length);
  const end = words.findIndex(({ pos }) => ['ADP', 'SCONJ', 'CCONJ', 'PUNCT'].includes(pos));
  return words.slice(0, end < 0 ? undefined : end).at(-1)?.lemma;
}
