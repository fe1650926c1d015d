// A line of a set is one user: {id, lang, sessions: [{id, at, messages: [{id, role, name, content}]}],
// questions: [{question, answer, evidence: [message id], at?}]}.
import { readFileSync } from 'node:fs';

export const OFF_TOPIC = JSON.parse(readFileSync(new URL('off-topic.json', import.meta.url), 'utf8'));

export const endOf = (history) => history.sessions.at(-1).at;

export function shareFound(evidence, ids) {
  return evidence.filter((id) => ids.includes(id)).length / evidence.length;
}

export function percent(values) {
  return (100 * values.reduce((sum, value) => sum + Number(value), 0)) / values.length;
}

/** For a table, where a figure with no cases is null. */
export const rounded = (figure) => (Number.isNaN(figure) ? null : Number(figure.toFixed(1)));
