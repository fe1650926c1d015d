import { tag, type Token } from '#libs/language/grammar/index.js';
import { type Span, before, matches, rangeOf } from './spans.js';
import { oneOf } from './vocabulary.js';

const ROLE = new RegExp(
  `^${oneOf`
    support help(?:desk)? info contact hello sales billing accounts? accounting finance invoices? payments? admin root git
    (?:post|web|host)master abuse security privacy legal compliance hr jobs careers recruiting press media marketing
    team office ops devops dev engineering eng it sre infra platform on-?call alerts? notifications? (?:do-?not|no)[-_]?reply
    events volunteers? service feedback orders bookings? reservations enquiries inquiries newsletter releases? deploy ci bot kefu
  `}(?:[+-][\\w-]+)?$`,
  'i',
);
const AT_DOMAIN = String.raw`@(?:[a-z\d-]{1,63}\.){1,6}(?!(?:png|jpe?g|svg|webp|gif|service|local|internal)\b)[a-z]{2,24}(?![\w-]|\.\w|:[\w/~])`;
const TYPED = new RegExp(String.raw`(?<![\w.+%-])(?<name>(?:[\w.]{0,32}[a-z]')?[\w.+%-]{1,64})${AT_DOMAIN}`, 'gi');
const AFTER_CHINESE = new RegExp(String.raw`(?<=[\u3400-\u9fff])${AT_DOMAIN}`, 'gi');
const DOMAIN_ENDING = oneOf`com org net edu gov io co cn uk de me`;
const SPOKEN = new RegExp(
  String.raw`(?<![a-z\d.])(?<name>(?:[a-z\d] ){0,24}[a-z\d.]{1,32}(?: ?(?:dot|underscore|dash|点|下划线) ?[a-z\d]{1,32}){0,4}(?: (?:\w{1,5}ty|zero|one|two|three|four|five|six|seven|eight|nine|\d{1,6})){0,6}|[零幺一二三四五六七八九]{5,12})` +
    String.raw`(?: at | ?(?:[[(]at[\])]|艾特|@) ?)[a-z\d幺一二三六-]{1,32}(?:(?: dot | ?(?:[[(]dot[\])]|点) ?)[a-z]{1,24}){0,2}(?: dot | ?(?:[[(]dot[\])]|点) ?|(?<=mail|outlook|yahoo|icloud|qq|163|126)\.)${DOMAIN_ENDING}\b`,
  'gi',
);
const SPOKEN_ENDING = new RegExp(String.raw`(?:dot[\])]?|点|(?: at |艾特) ?\w{2,8}\.) ?${DOMAIN_ENDING}\b`, 'i');
/** "Look at example dot com" names a site. */
const NOT_A_NAME = /^(?:look|looking|is|are|it|us|them|work|works|hosted|live|lives|available|online|site|website)$/i;
const REMOTE_LOGIN = /(?:\b(?:ssh|scp|sftp|rsync|mosh)(?: -\w(?: \S+)?)* (?:to |as )?|:\/\/(?:\S+:)?)$/;

const LONGEST_CHINESE_NAME = 8;
/** Words that lead up to an address or a bare domain, and the names of roles. */
const LEADS_UP =
  /(?:邮箱|信箱|邮件|电邮|地址|账号|帐号|后缀|域名|名单|联系|联系人|件人|方式|屏蔽|所有|全部|公司|企业|客服|销售|售后|招聘|人事|财务|[给到至])$|^[是为用找发叫即如带含有]$/;
const JOINING = ['PRON', 'PART', 'ADP', 'CCONJ'];

function endsLeadIn(word: Token, previous: Token | undefined): boolean {
  // After a surname, such a character as 为 is a given name.
  if (word.text.length === 1 && previous?.pos === 'PROPN' && previous.text.length === 1) return false;
  return LEADS_UP.test(word.text) || JOINING.includes(word.pos) || (word.pos === 'VERB' && word.text.length > 1);
}

/** Chinese has no spaces, so the name runs back from the @ to the word that leads up to it, as in 请发给张三@example.com. */
function findChineseNamed(text: string): Span[] {
  return matches(AFTER_CHINESE, text).flatMap((match) => {
    const words = tag(/[\u3400-\u9fff]+$/.exec(before(text, match.index, 2 * LONGEST_CHINESE_NAME))![0]);
    const name = words.slice(words.findLastIndex((word, at) => endsLeadIn(word, words[at - 1])) + 1);
    const length = Math.min(name.map((word) => word.text).join('').length, LONGEST_CHINESE_NAME);
    return length > 1 ? [{ start: match.index - length, end: rangeOf(match).end, kind: 'email' }] : [];
  });
}

/** Addresses of people. Those of roles, and logins to hosts, stay. */
export function findEmails(text: string): Span[] {
  const spoken = SPOKEN_ENDING.test(text) ? matches(SPOKEN, text) : [];
  const latin = [...matches(TYPED, text), ...spoken.filter(({ groups }) => !NOT_A_NAME.test(groups!.name!))]
    .filter(({ groups, index }) => !ROLE.test(groups!.name!) && !REMOTE_LOGIN.test(before(text, index, 60)))
    .map((match): Span => ({ ...rangeOf(match), kind: 'email' }));
  return [...latin, ...findChineseNamed(text)];
}
