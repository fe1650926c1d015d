// "In two days" is as often how long something takes, or how much fits in that time, as it is a date.
import { anywhere, either } from '../text/phrases.js';

const CLAUSE_START = /[.,;:!?\n](?!\d)|\b(?:that|which|who|but|so|because|(?:and|as) (?=i\b|we\b))\b/;

/** What was arranged or told in the past can still lie ahead. */
const ARRANGED = either({
  en: `booked, scheduled, planned, arranged, signed, registered, enrolled, invited, asked, promised, agreed, decided, reali[sz]ed, remembered,
    confirmed, ordered, reserved, wanted, hoped, expected, supposed, mentioned, noticed, discovered, checked, warned, accepted, received,
    postponed, delayed, rescheduled, learn(?:ed|t)(?= (?:i|we|my|our) )`,
});
const PAST = `(?!${ARRANGED})${either({
  en: `\\w+[^e\\W]ed, ate, built, did, drank, drove, flew, grew, learnt, lost, made, ran, read, rebuilt, rewrote, rode, sold, spent, swam, went, won, wrote,
    done, eaten, written`,
})}`;
const SUBJECT = '(?:i|we|you|he|she|they|it)';
const NUMBER = either({
  en: `\\d\\S*, one, two, three, four, five, six, seven, eight, nine, ten, twelve, \\w+teen, (?:twen|thir|for|fif|six)ty, several, a (?:hundred|thousand|dozen|lot of)`,
});

/** "I wrote it in a week", "finished it in a day". */
const ACHIEVED = anywhere({
  en: `${SUBJECT}(?:'ve| have| has| had)? (?:just |once |\\w+ly )?${PAST}, (?<!\\b(?:be|get|gets|getting|is|are|am|m|re) )${PAST} (?:it|them|the|an?|my|our|${NUMBER}),
    (?:got|was|were) (?:\\w+ ){0,2}${PAST}(?= $)`,
});
/** "I haven't seen her in two years", "my best sleep in a month". */
const LOOKS_BACK = anywhere({
  en: `(?:have|has|had)(?:n'?t| not), (?:best(?! friend| man| mate)|worst|highest|lowest|hottest|coldest|busiest), first time(?= $)`,
});
/** In "I haven't packed for my trip in two days" the time is that of the trip. */
const PREPARES = anywhere({ en: `for (?:the|an?|my|our)` });
/** "The suite runs in 5 minutes", "tokens expire in 30 days". */
const TAKES = anywhere({
  en: `(?:ran|runs|finished|finishes|completed|completes|built|builds|loads|times? out|(?:tokens|sessions|links|keys|passwords) expire|times|once|twice)(?= $)`,
});
/** "I walk 10000 steps in a day", "at most two calls in an hour". */
const RATE = anywhere({
  en: `${SUBJECT} (?:can |\\w+ly |often )*(?!have|has|am|are|is|will|need|start|turn|hit|ship|launch|release)[a-z]+ (?:about |around |like )?${NUMBER},
    (?:allows|handles|gets|sends|serves|processes|more than|at most|at least|up to|max) ${NUMBER}, how (?:many|much), usually, normally, typically, never`,
});
/** Someone who means tomorrow mostly says so, so "in a day" needs a word that points ahead, and so do seconds. */
const LOOKS_AHEAD = anywhere({
  en: `will, \\w+'ll, going to, gonna, ha(?:s|ve) to, needs? to, due, remind, (?:is|are|back|you|to|leaves?|starts?|arrives?|ends?|opens?)(?= $),
    (?:(?:expir|com|clos)(?:es|ing)|begins|renews|runs out|starting|beginning|leaving|arriving|ending)(?= $), (?:am|is|are|\\w+'m|\\w+'re) \\w+ing`,
});

/** Whether `phrase`, such as "in a week" or "two days later", counts from something other than the present. */
export function isLengthOfTime(phrase: string, lead: string): boolean {
  if (phrase.endsWith(' later')) return ACHIEVED.test(lead);
  if (!/^in (?!the )/.test(phrase)) return false;
  const clause = lead.split(CLAUSE_START).at(-1)!;
  if (LOOKS_AHEAD.test(clause)) return false;
  if (TAKES.test(clause)) return true;
  if ((ACHIEVED.test(clause) || LOOKS_BACK.test(clause)) && !PREPARES.test(clause)) return true;
  return (
    /^in (?:(?:a|one) day|.* sec(?:ond)?s?)$/.test(phrase) || (/^in (?:an?|one) \w+$/.test(phrase) && RATE.test(clause))
  );
}
