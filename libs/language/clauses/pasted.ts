import { anywhere } from './phrases.js';

export interface Passage {
  text: string;
  start: number;
  pasted: boolean;
}

/** Nobody types more than this in one turn. Of a longer one, only a short first line is taken as the user's. */
const LONGEST_TYPED = 4000;
const LONGEST_NOTE_AROUND_PASTE = 400;

const FENCE = /^\s*(?:```|~~~|""")/;
const MACHINE_LINES = {
  timestamp: /^\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d+ \d\d:\d\d)/,
  logLevel:
    /^\W{0,2}(?:ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE|FATAL|FAIL(?:ED)?|npm (?:ERR|WARN)|(?:error|warning|fatal|panic|hint)(?:\[\w+\]| \w+\d)?:)/,
  stackTrace: /^\s*(?:at \S+ ?\(|File "|Traceback|Caused by|[\w.]{0,80}(?:Error|Exception):)/,
  code: /^(?:\t| {4}|\s*(?:\/\/|\/\*|#|\$ |[<{}]|-- |@@|(?:import|const|let|def|func|class|return|SELECT) .*(?:[=(:;"*]|(?<!\w)')))|[{}]\s*$|\);\s*$|^\s*[\w."-]+\s?=\s?\S+$/,
  quoted: /^\s*[>|]/,
};
const LETTER_OR_TRANSCRIPT =
  /^(?:(?:From|To|Subject|Cc|User|Assistant|Customer|Agent|Interviewer|客服|发件人|收件人|主题|寄件者|主旨)[:：]|Dear \w|尊敬的|-{2,} ?(?:Forwarded|Original))/;
/** A line that ends in a colon and names a document hands the rest of the turn over to it. */
const DOCUMENT = anywhere({
  en: `this, these, following, below, here's, here is, e-?mail, message, letter, note, text, post, article, review, readme, docs?, logs?, output,
    error, draft, bio, essay, story, transcript, ticket, says, said, wrote, reads, sent`,
  zh: `这[个段封篇份是]?, 這, 如下, 以下, 下面, 邮件, 郵件, 消息, 文[章档案], 日志, 报错, 原文, 内容, 简历, 记录, 写[着道的], 说, 发[来的]`,
});
const OWN_LIST = anywhere({
  en: `remember, about me, in mind, (?:my|our|team|house|ground) (?:\\w+ )?(?:rules|conventions|preferences|setup|stack)`,
  zh: `记住, 記住, 记一下, 关于我, 我们的?.{0,4}(?:规范|规矩|约定), 我的(?:偏好|习惯|情况)`,
});

/** A record or a forwarded message opens with its label, as in "【Bank】" or "[SMS to Dad]". */
export const LABELLED_RECORD = /^(?:【[^】]{1,30}】|\[(?!redacted:|image|important|fyi|重要)[^\]]{1,40}\])/u;

/** Divides a turn into what the user wrote and what they pasted. */
export function passages(turn: string): Passage[] {
  if (turn.length > LONGEST_TYPED) return aroundLongPaste(turn);
  const found: Passage[] = [];
  let [start, fenced, handedOver] = [0, false, false];
  // A record's own headings, such as its subject, start no letter.
  const record = LABELLED_RECORD.test(turn);
  const lines = turn.split(/(?<=\n)/);
  for (const [index, text] of lines.entries()) {
    const line = text.trimEnd();
    const fence = FENCE.test(line);
    const machine = fence || fenced || Object.values(MACHINE_LINES).some((kind) => kind.test(line));
    // Machine output shows where it ends. Prose does not, so it takes the rest of the turn.
    if (machine && introducesDocument(lines[index - 1] ?? '')) handedOver = false;
    if (!record && LETTER_OR_TRANSCRIPT.test(line)) handedOver = true;
    const pasted = machine || handedOver;
    const last = found.at(-1);
    if (pasted && last?.pasted) last.text += text;
    else if (line) found.push({ text, start, pasted });
    if (fence && !/\S.*(?:```|""")$/.test(line.trimStart().slice(3))) fenced = !fenced;
    if (!pasted && introducesDocument(line)) handedOver = true;
    start += text.length;
  }
  return found;
}

function introducesDocument(line: string): boolean {
  const lower = line.trimEnd().toLowerCase();
  return /[:：]$/.test(lower) && DOCUMENT.test(lower.slice(-60)) && !OWN_LIST.test(lower);
}

function aroundLongPaste(turn: string): Passage[] {
  const end = turn.slice(0, LONGEST_NOTE_AROUND_PASTE).indexOf('\n') + 1;
  return [...passages(turn.slice(0, end)), { text: turn.slice(end), start: end, pasted: true }];
}
