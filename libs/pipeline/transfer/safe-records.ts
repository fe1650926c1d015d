import type { RedactionRules } from '#libs/language/secrets/index.js';
import { TEAM } from '#libs/platform/database/index.js';
import { safeText } from '../capture/index.js';
import type { StatementRecord, SummaryRecord } from './records.js';

export function safeSummary(summary: SummaryRecord, rules: RedactionRules): SummaryRecord {
  const safe = (text: string) => safeText(text, rules);
  const { goal, progress, conclusion, followUp } = summary;
  return {
    ...summary,
    goal: safe(goal),
    progress: safe(progress),
    conclusion: safe(conclusion),
    followUp: followUp.map(safe),
  };
}

export function safeStatement(statement: StatementRecord, rules: RedactionRules): StatementRecord {
  const { quote, reading, ownerId, authorId } = statement;
  const safe = (text: string) => safeText(text, rules);
  return {
    ...statement,
    // Only what is told to the team has an author apart from its owner.
    authorId: ownerId === TEAM ? authorId : null,
    quote: quote && safe(quote),
    reading: reading && {
      ...reading,
      content: safe(reading.content),
      ...(reading.speaker && { speaker: safe(reading.speaker) }),
    },
  };
}
