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
const TYPED =
  /(?<![\w.+%-])(?<name>(?:[\w.]{0,32}[a-z]')?[\w.+%-]{1,64})@(?:[a-z\d-]{1,63}\.){1,6}(?!(?:png|jpe?g|svg|webp|gif|service|local|internal)\b)[a-z]{2,24}(?![\w-]|\.\w|:[\w/~])/gi;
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

/** Addresses of people. Those of roles, and logins to hosts, stay. */
export function findEmails(text: string): Span[] {
  const spoken = SPOKEN_ENDING.test(text) ? matches(SPOKEN, text) : [];
  return [...matches(TYPED, text), ...spoken.filter(({ groups }) => !NOT_A_NAME.test(groups!.name!))]
    .filter(({ groups, index }) => !ROLE.test(groups!.name!) && !REMOTE_LOGIN.test(before(text, index, 60)))
    .map((match) => ({ ...rangeOf(match), kind: 'email' }));
}
