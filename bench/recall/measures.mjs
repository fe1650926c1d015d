import { relevantResults } from '#libs/pipeline/inject/select.js';
import { rank } from '#libs/pipeline/recall/rank.js';
import { DEFAULT_SETTINGS as SETTINGS } from '#libs/tenancy/index.js';
import { History } from './history.mjs';
import { endOf, OFF_TOPIC, percent, shareFound } from './sets.mjs';

/** Every question and off-topic prompt of a set, with its candidates. */
export async function loadCases(histories, vectors) {
  const cases = { questions: [], offTopic: [] };
  for (const row of histories) {
    const history = await History.load(row, vectors);
    const ask = async (query, at) => ({
      user: row.id,
      ...(await history.candidates(query, new Date(at ?? endOf(row)))),
    });
    for (const { question, evidence, at } of row.questions)
      cases.questions.push({ ...(await ask(question, at)), evidence });
    for (const prompt of OFF_TOPIC[row.lang]) cases.offTopic.push(await ask(prompt));
  }
  return cases;
}

/** The mean share of a question's evidence among the first ten results. */
export function recall(questions, weights) {
  const firstTen = (each) =>
    results(each, weights)
      .slice(0, 10)
      .map(({ record }) => record.id);
  return percent(questions.map((each) => shareFound(each.evidence, firstTen(each))));
}

export function quiet(offTopic) {
  return percent(offTopic.map((each) => !relevantResults(results(each), each.asked, SETTINGS.relevance_floor).length));
}

function results({ found, asked }, weights) {
  return rank(found, asked, SETTINGS, weights).filter((each) => each.relevance >= SETTINGS.relevance_floor);
}
