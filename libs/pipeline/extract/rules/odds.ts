/** The chances that some words state something lasting, or a coming event. The rest is the chance of neither. */
export interface Odds {
  lasting: number;
  event: number;
}

export const chanceOf = ({ lasting, event }: Odds) => lasting + event;

/** From the log odds of each against neither. */
export function fromScores(lastingScore: number, eventScore: number): Odds {
  const [lasting, event] = [Math.exp(lastingScore), Math.exp(eventScore)];
  return { lasting: lasting / (1 + lasting + event), event: event / (1 + lasting + event) };
}

/** The weighted mean of two judgements' log odds, plus a `leaning` towards keeping. */
export function blend(first: Odds, second: Odds, firstShare: number, leaning: number): Odds {
  const score = (odds: Odds, kind: keyof Odds) => Math.log(odds[kind] / Math.max(1 - chanceOf(odds), 1e-6));
  const mean = (kind: keyof Odds) => firstShare * score(first, kind) + (1 - firstShare) * score(second, kind);
  return fromScores(mean('lasting') + leaning, mean('event') + leaning);
}
