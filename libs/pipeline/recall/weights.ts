/** The weight of each signal in a score. Setting one to 0 turns it off, which is how the docs' ablation is made. */
export const WEIGHTS = {
  /** Nearness in meaning, beside a keyword match that is 1 when a text holds all of the query's terms. */
  meaning: 0.7,
  /** How far the best keyword match is scaled towards 1, as a power. No one text holds all of a long query's terms. */
  keywordScaling: 0.5,
  /** The share of its nearness in meaning that a question lends to its answer, and a reply to the turn before it. */
  meaningOfQuestion: 0.9,
  meaningOfReply: 0.8,
  /** The share of a term's score that a turn gets when only another turn holds the term. */
  previousTurn: 0.6,
  twoTurnsBack: 0.5,
  nextTurn: 0.4,
  sameSession: 0.3,
  /** What is added to a factor of 1. */
  namedSpeaker: 1.2,
  namedDate: 2,
  opensSession: 0.2,
  endsInQuestion: -0.15,
  byAssistant: -0.5,
};

export type Weights = typeof WEIGHTS;
