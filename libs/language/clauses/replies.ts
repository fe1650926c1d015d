import { anywhere, opening } from './phrases.js';
import { trim, without, type Wording } from './wording.js';

const ACCEPTANCE = opening({
  en: `yes, yeah, yep, yup, sure, ok(?:ay)?, agreed, correct, exactly, right, absolutely, definitely, deal, sounds (?:good|great|right), that'?s right, do (?:it|that),
    go (?:ahead|with that), let'?s (?:do|go with) (?:it|that), please do, good (?:idea|call), make (?:it|that), works for me, fine by me, love (?:it|that), sold, alright, approved, adopt (?:it|that), lock (?:it|that) in, i like (?:it|that), perfect, i (?:am|do)$`,
  zh: `好(?![像累烦难久多]), 行, 可以, 对(?!了|不起|[^,。!的啊呀对就我以]), 是(?=[的啊呀,。]|$), 没错, 没问题, 同意, 成(?=[,啊]|$), 听你的, 就它, 按你说的, 那就, 就这么, 就这样, 就按, 就用, 嗯+(?=[,对好行是]|嗯), 要(?=[的,]|$)`,
});
const RESERVATION = anywhere({
  en: `but, no(?! exceptions), not, don'?t, maybe, later, instead, think about, we'll see, whatever, this (?:once|time), for now, thanks, thank you`,
  zh: `但, 不过, 不[要用行是对], 别, 再说, 再想, 考虑, 算了, 这次, 暂时, 谢, 吗`,
});
const LONGEST_ACCEPTANCE = 80;

export function isAcceptance(reply: Wording): boolean {
  const { folded } = trim(reply);
  const short = folded.length <= LONGEST_ACCEPTANCE && !reply.folded.includes('?');
  return short && ACCEPTANCE.test(folded) && !RESERVATION.test(folded);
}

/** "Make that the rule" means nothing without the proposal. */
export const POINTS_AT_PROPOSAL = anywhere({ en: `that, it, this`, zh: `这么, 这样, 这个, 就这` });

/** "Shall we adopt that?" asks about the sentence before it. */
const ASKS_FOR_ASSENT = opening({
  en: `(?:(?:shall|should|can|do) (?:we|i)|(?:do you )?want(?: me)? to) (?:\\w+ ){1,2}(?:that|it|this)(?: (?:the|a|our|your) \\w+| in| from now on| going forward)?$,
    (?:(?:do you )?want|should|shall) (?:that|this|it) (?:(?:to )?be(?:come)?|as) (?:\\w+ ?){1,4}$,
    (?:does that |how does that )?(?:sound|work)s?(?: good| ok(?:ay)?| right| for you)?$, (?:is that )?ok(?:ay)?(?: with you)?$, agreed?$, deal$, what do you think$, thoughts$`,
  zh: `你?(?:觉得|看)?(?:这样)?(?:可以|行|好|同意|怎么样|如何|行不行|好不好)[吗呢]?$, (?:要不要?)?就?这[么样](?:定|办)了?[吗吧]?$`,
});

export function asksForAssent(sentence: Wording): boolean {
  return ASKS_FOR_ASSENT.test(trim(sentence).folded);
}

const OFFER = opening({
  en: `(?:so |then |and )?(?:(?:shall|should|can|may) i|(?:do you |would you )?(?:want|like) me to|(?:shall|should|do) (?=we)|how about|what about|(?:you|we) could, (?:one|an(?:other)?) (?:option|idea) (?:is|would be)(?: to)?, i(?:'d)? (?:suggest|propose|recommend)(?: that| an? [\\w -]{1,30}:)?|just to confirm)(?: remember that| note that)?, should, shall`,
  zh: `那?(?:要不要|要不|需不需要|需要|是否|要)我?(?:帮你)?(?:记住|记下)?, 那?我?建议, 所以`,
});
const TAG =
  /,? ?(?:right|correct|ok|okay|is that right|sound good|[对是好行][吗吧]|可以吗|怎么样|如何|好不好|[吗吧])$/u;
const OPEN_QUESTION = anywhere({
  en: `^(?:what|how|why|who|which|where|when)(?! about), or, anything else`,
  zh: `什么, 哪, 还是, 多少, 谁, 其他, 别的`,
});
const SUGGESTS = opening({
  en: `i (?:suggest|propose|recommend), let'?s, how about, (?:you|we) could(?=.*\\b(?:from now on|going forward|always|every))`,
  zh: `那?我?建议, 要不, 不如`,
});

/** From the assistant's side to the user's. */
const PERSON: [RegExp, string][] = [
  [/^(?:are you|you are|you're)\b/i, 'I am'],
  [/^(?:do you|you)\b/i, 'I'],
  [/^would you (?=prefer|like|rather)/i, 'I would '],
  [/^is (your \w+)/i, '$1 is'],
  [/\b(?:you are|you're)\b/gi, 'I am'],
  [/\byour\b/gi, 'my'],
  [/\byou\b/gi, 'me'],
  [/[你您](?:是不是)?/g, '我'],
];

/** A proposal or a yes-or-no question, as the user would state it; null for any other sentence. */
export function proposalIn(sentence: Wording, putToUser = false): string | null {
  const bare = trim(sentence);
  const asks = putToUser || sentence.folded.includes('?') || TAG.test(bare.folded);
  if (!(asks || SUGGESTS.test(bare.folded)) || OPEN_QUESTION.test(bare.folded)) return null;
  const { text } = trim(without(without(bare, TAG), OFFER));
  const stated = PERSON.reduce((words, [from, to]) => words.replace(from, to), text);
  return stated.charAt(0).toUpperCase() + stated.slice(1);
}

/** Questions about the user, and how each reads with its answer (@) in place. */
const ANSWER_FRAMES: [RegExp, string][] = [
  [/^what (?:should|shall|can|do) I call you$/i, 'Call me @'],
  [/^(?:what|who|when|which)(?:'s| is) your (.+)$/i, 'My $1 is @'],
  [/^where (?:do you live|are you based)$/i, 'I live in @'],
  [/^where do you (work|study)$/i, 'I $1 at @'],
  [/^(?:what|which) (?:[\w ]+ )?do you (use|prefer|drive|speak|play|take|study|teach)( .+)?$/i, 'I $1 @$2'],
  [/^(?:what|which) (?:[\w ]+ )?are you (allergic to|using|on)$/i, 'I am $1 @'],
  [/^(?:我该|我应该|该)?怎[么麼](?:称呼|稱呼|叫)[你您]呢?$/u, '叫我@'],
  [/^[你您](.*?)(?:什[么麼](?:名字|时候)?|哪[里裡儿天个]?|[谁誰]|多少|啥)(.*?)[呢呀啊]?$/u, '我$1@$2'],
];
const NO_ANSWER = anywhere({
  en: `i, my, we, you, it's, no, not, none, nothing, nowhere, dunno, why, guess, whatever, anything, depends, secret`,
  zh: `[我你不没], 随便, 都行, 保密, 秘密, 看情况`,
});
const LONGEST_ANSWER = 24;

/** "Where do you live?" and "Lisbon" make "I live in Lisbon". */
export function answerTo(question: Wording, reply: Wording): string | null {
  const [asked, answer] = [trim(question).text, trim(reply)];
  const bareValue =
    answer.text.length <= LONGEST_ANSWER && !/[,?]/.test(reply.folded) && !NO_ANSWER.test(answer.folded);
  const frame = ANSWER_FRAMES.find(([pattern]) => pattern.test(asked));
  if (!bareValue || !frame || !question.folded.includes('?')) return null;
  return asked.replace(...frame).replace('@', () => answer.text.replace(/^(?:in|at) /i, ''));
}
