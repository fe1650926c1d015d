import { AUXILIARY, COMMAND, isOrder, isQuestion } from './acts.js';
import { companionIn } from './companions.js';
import { SUBJECT } from './links.js';
import { likeliestPause, unwrittenPauses } from './pauses.js';
import { either, everywhere, opening } from './phrases.js';
import { isVital } from './vital.js';
import { slice, type Wording } from './wording.js';

const SENTENCE_END = /[。!?;]+|(?<!\b(?:dr|mr|mrs|ms|st|vs|e\.g|i\.e|etc|approx|[a-z]))\.+(?=\s|$|\p{Script=Han})/gu;
const PAUSE = /,(?!\d{3}\b)\s*|\s[-–—]+\s|—+|(?<=\p{Script=Han}) (?=\p{Script=Han})/gu;

const ASKS = `(?:${AUXILIARY} (?:i|you|we|it|there|that)|what(?:'?s)?|how(?:'?s)?|where(?:'s)?|which|why)`;
/** After these, a question word or a verb carries the same clause on. */
const LEADS_ON = `\\b(?:and|or|but|so|oh|always|never|ever|only|just|to|not|don'?t|please|you|i|we|they|know|knows|that'?s|is|it'?s|of|on|about|for|in|at|from|with|me|can|could|will|would|should|the|a|my|our|future|ask|see|sure|matter|explain|understand|remember|wonder|wondering|love|like|hate|what|how|why|where|when|who|else|anyone|everyone|someone) `;

/** Words that start a new clause even where no comma marks it. */
const CLAUSE_OPENER = everywhere({
  en: `(?<= )(?<!\\b(?:oh|and|but) )(?:oh and, and also, by the way, btw, anyway, just so you know, fyi, fwiw, (?:if|in case) (?:that|it)(?:'s)? (?:matters|helps|relevant|changes|makes a),
    (?:and|but|so|because|since(?! (?:i|we) w(?:as|ere))|cause|plus|also) (?:${SUBJECT}|${ASKS}|${COMMAND}|please|from now on|for the future|going forward|remember|the \\w+(?:'s| is)),
    (?<!\\b(?:just|do|think|hope|or|not|if|is|it's|i'm|am|are|was|were|been|feel|felt|be|that's|you're|looks?) )so(?! (?:much|many|far|that|long|good|bad|tired|on)\\b))`,
  zh: `(?<=[^,\\s]{3})(?:(?<![哦噢])[哦噢]?对了(?!解), [哦噢]对(?!了), 另外, 顺便, 顺手, 还有(?=以后|我|往后), 所以, 但是, 然后(?=我|帮|你), 请问,
    (?<![别要都就能先请你再得直烦便手])(?:你?帮我|你看看|你给我|给我(?:推荐|找|查|来|放|讲|定))), (?<=我.{1,8}过敏)(?=[换找重帮别这那有]), (?<=[^,\\s]{3}[啦嘛呗])(?=[^,\\s]{4})(?!就是), (?<=[^,\\s]{3}(?:[了啊呀呢吧]|点儿))(?<![为除忘成给])(?=我[^的]|以后|往后)`,
});
const SPOKEN_OPENER = everywhere({
  en: `(?<=\\S+ \\S+ )(?<!${LEADS_ON})(?:(?:what|how|where|when|who)(?:'s|s| ${AUXILIARY}), (?:what|which) \\w+ ${AUXILIARY}, how (?:long|much|many|far|often),
    (?<!(?:'ve|'s|have|has|had|\\w+ly|long|also|n't) )been an?, (?:can|could|should|do|would|will) (?:you|i), (?:is|are|did) (?:there|it|that(?! (?:${SUBJECT}|the|they|it)\\b)|she|he|they), (?:remind|find|get|give|tell|show|help|book) me, (?:set|add|find|book|play|order|recommend|suggest) (?:an?|some|something))`,
});
/** In an unpunctuated Chinese question, the asking starts here, and what comes before may be a statement. */
const ASKING_STARTS = new RegExp(
  `(?<=.{5})${either({ zh: '这[个道种药些], 那[我这边儿], 今[天晚], 明天, 附近, 现在, 有没有, 有什么, 有啥, 能不能, 会不会, 要不要, 能[吃喝用], 可以, 应?该, 你, 推荐' })}`,
  'u',
);

/** The phrase that brings in a secret, so that the statement before it survives. */
const SECRET_PHRASE = everywhere({
  en: `(?<= )(?:and|with|using)(?= (?:(?!and |with |using )\\S+ ){0,4}\\[redacted:), (?<=(?:\\S+ ){4})(?<!\\b(?:and|with|using|the|my|our) )(?:the |my |our )(?:\\w+ )?(?:password|passcode|pin|code|token|key)(?:'s| is) (?=\\[redacted:)`,
  zh: `(?<=[是在用叫放到].{2,20})(?<!取款|登[录陆]|支付|交易|查询|开机|wifi|[,\\s])(?:取款|登[录陆]|支付|交易|查询|开机|wifi)?(?:密码|口令|密钥|卡号|验证码)(?=.{0,3}\\[redacted:)`,
});
/** "As a beekeeper I get stung" */
const ROLE_FIRST = /^\s*(?:as|being) an? [a-z -]{3,40}? (?=i\b)/gu;

/** Commas inside these part nothing. The last is the aside in "the thesis, which took years, is on tax law". */
const ASIDE =
  /\([^()]*\)|`[^`]*`|(?<=^[^,]{3,40}), (?:which|who) [^,]{1,120},(?= (?:is|are|has|runs|lives|works|uses)\b)/g;
const PUNCTUATED = /[.:]\s|[,。、]|[.?!;]$/;
/** A title can sound like a clause of its own. */
const ASKS_FOR_TITLE = opening({
  en: `(?:play|put on) (?:that|the) (?:song|one|track)`,
  zh: `(?:放|播放?|来|唱)(?:一下|一?首)`,
});
/** A guessed pause this close to a known one is the same pause. */
const NEAR = 3;
const LONGEST_UTTERANCE = 600;
const FIRST_PERSON = opening({ en: SUBJECT, zh: `我, 咱` });
const SPEAKER = everywhere({ en: `(?<=\\S+ \\S+ )(?:i|i'm|i've)`, zh: `(?<=.{3})(?<![说是得果为给帮跟对])我` });
const LEADING_ON = /\b(?:if|(?<!not )that|when|because|and|but|so|think|know|say|said|why|whether) $/;

function cutAt(words: Wording, cuts: number[]): Wording[] {
  const edges = [...new Set([0, ...cuts, words.text.length])].sort((a, b) => a - b);
  return edges.slice(1).map((end, index) => slice(words, edges[index] ?? 0, end));
}

const starts = (folded: string, pattern: RegExp) => [...folded.matchAll(pattern)].map((match) => match.index);
const ends = (folded: string, pattern: RegExp) =>
  [...folded.matchAll(pattern)].map((match) => match.index + match[0].length);

export function splitSentences(passage: Wording): Wording[] {
  return cutAt(passage, ends(passage.folded, SENTENCE_END));
}

/** The pieces keep their punctuation and conjunctions, so neighbours join back into the words that were said. */
export function splitClauses(sentence: Wording): Wording[] {
  const folded = sentence.folded.replace(ASIDE, (aside) => '_'.repeat(aside.length));
  let cuts = [...ends(folded, PAUSE), ...starts(folded, CLAUSE_OPENER), ...starts(folded, SPOKEN_OPENER)];
  cuts.push(...starts(folded, SECRET_PHRASE), ...ends(folded, ROLE_FIRST));
  const spoken = folded.length <= LONGEST_UTTERANCE && !PUNCTUATED.test(folded) && !ASKS_FOR_TITLE.test(folded);
  if (spoken) {
    const isNew = (pause: number) => cuts.every((cut) => Math.abs(cut - pause) > NEAR);
    cuts.push(...unwrittenPauses(folded).filter(isNew));
  }
  const companion = companionIn(sentence);
  if (companion) {
    const { start, end } = companion;
    cuts = [...cuts.filter((cut) => cut < start || cut > end), start, end];
  }
  const clauses = cutAt(sentence, cuts).flatMap((clause) => cutAt(clause, askingStarts(clause.folded)));
  return spoken ? clauses.flatMap((clause) => cutAt(clause, aroundOwnRemark(clause.folded))) : clauses;
}

function askingStarts(folded: string): number[] {
  const asking = isQuestion(folded, false) ? ASKING_STARTS.exec(folded) : null;
  return asking && !isQuestion(folded.slice(0, asking.index), false) ? [asking.index] : [];
}

const asks = (folded: string) => isQuestion(folded, false) || isOrder(folded);
const isOwnRemark = (folded: string) =>
  FIRST_PERSON.test(folded) && !asks(folded) && folded.length >= (/\p{Script=Han}/u.test(folded) ? 6 : 14);

/** Speakers run a remark about themselves into a question or an order, where it would be lost. */
function aroundOwnRemark(clause: string): number[] {
  const folded = clause.trimStart();
  const parts = (place: number) => {
    const [before, after] = [folded.slice(0, place), folded.slice(place)];
    return (asks(before) && isOwnRemark(after)) || (isOwnRemark(before) && asks(after));
  };
  const vital = starts(folded, SPEAKER).filter(
    (place) => isVital(folded.slice(place)) && !LEADING_ON.test(folded.slice(0, place)),
  );
  const places = vital.length > 0 ? vital : likeliestPause(folded, parts);
  return places.map((place) => place + clause.length - folded.length);
}
