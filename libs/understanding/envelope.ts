// Sets aside, by structure alone, what a person did not type. Prose that they pasted is left for a model to tell.
import type { Turn } from './conversation.js';
import type { LeftOutReason } from './operations.js';

export interface Opened {
  /** What the person typed or said. Each line is word for word from the turn. */
  typed: string;
  setAside: { text: string; reason: LeftOutReason }[];
}

/** Nobody types more than this in one turn. Of a longer one, only the lines at its two ends are read. */
const LONGEST_TYPED = 8000;
const READ_AT_EACH_END = 600;
const DEEPEST_WRAPPER = 4;

const TEXT_FIELDS = ['text', 'message', 'content', 'body', 'transcript', 'utterance', 'query', 'prompt'];
const WRAPPER_FIELDS = [...TEXT_FIELDS, 'event', 'data', 'payload'];

/** An element that opens a line, or whose name is no HTML word. */
const BLOCK = /(?:(?<=^|\n)[ \t]*<([a-z][\w-]*)|<([a-z]+[_-][\w-]+))(?: [^<>]*)?>([\s\S]*?)<\/\1\2>/gi;
/** Of the elements that a tool adds, these hold the person's own words. */
const HOLDS_USERS_WORDS = /^(?:user|message|user[_-](?:message|query|input|request|prompt|text))$/i;

const LABEL =
  /^(?:[\p{L} ]{1,12}[:：] ?)?(?:\[(?!redacted:|deleted\])([^\]\n]{1,120})\](?!\()|【([^】\n]{1,60})】)[ \t]*/u;
/** A clock time, a date or an id, which a gateway's label has and a person's has not. */
const STAMP = /\d:\d\d|\d{4}[-/年]\d\d?[-/月]|\b\w*id ?[:=]|\b[a-z]+_\w*\d|[a-z][:=]\S*\d/i;
const BARE_STAMP = /^\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d[\d:.Z+-]*(?: (?:UTC|GMT)\S*)?[ \t|:-]*/;
/** What follows a header's stamp up to a colon names the sender, as in "Slack DM from U04:". */
const SENDER = /^[^\n:：,，.。]{1,50}[:：][ \t]*(?=\n)|^\S{1,30}[:：] (?=\S)/;
const METADATA_LINE = /^\[[\w -]{1,30}[:=][^\]]*\]$/;

const FENCE = /^\s*(?:```|~~~|""")/;
const MACHINE_LINES = Object.values({
  timestamp:
    /^\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d+ \d\d:\d\d|\d\d\/\d\d\/\d\d \d\d:)/,
  logLevel:
    /^\W{0,4}(?:ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE|FATAL|FAIL(?:ED)?|PASS\b|npm (?:ERR|WARN)|(?:error|warning|fatal|panic|hint)(?:\[\w+\]| \w+\d)?:)/,
  stackTrace: /^\s*(?:at \S+ ?\(|at \S+:\d|File "|Traceback|Caused by|[\w.]{0,80}(?:Error|Exception):)/,
  sourceLocation: /^\s*[\w./-]+\.\w+[:(]\d+/,
  diff: /^(?:diff --git|index \w+\.\.|[+-]{3} |@@|[+-](?:\t| {2}))/,
  code: /^(?:\t| {4})(?!\s*(?:[-*•]|\d+[.)]) )|^\s*(?:\/\/|\/\*|#|\$ |[<{}]|-- |(?:import|const|let|def|func|class|return|SELECT) .*(?:[=(:;"*]|(?<!\w)'))|[{}]\s*$|\);\s*$|^\s*[\w."-]+\s?=\s?\S+$/,
  quotedOrDrawn: /^\s*[>|\u2500-\u259f⏺⎿]/,
});
/** Unlike machine output, a document does not show where it ends, so it takes the rest of the turn. */
const OPENS_DOCUMENT =
  /^(?:\s*#{1,4} \S|(?:From|To|Subject|Cc|User|Assistant|Customer|Agent|客服|发件人|收件人|主题|寄件者|主旨)[:：]|Dear \w|尊敬的|-{2,} ?(?:Forwarded|Original))/;

export function openEnvelope({ content, automated }: Pick<Turn, 'content' | 'automated'>): Opened {
  if (automated) return { typed: '', setAside: [{ text: content, reason: 'automated' }] };
  const setAside: Opened['setAside'] = [];
  const setAsideAs = (reason: LeftOutReason) => (text: string) => void setAside.push({ text, reason });
  const unwrapped = withoutBlocks(unwrapJson(content.trim()) ?? content, setAsideAs('automated')).trim();
  const message = withoutHeader(withinLength(unwrapped, setAsideAs('pasted')));
  if (LABEL.test(message) && !/^[^[【]/.test(message))
    return { typed: '', setAside: [{ text: message, reason: 'record' }, ...setAside] };
  return { typed: typedLines(message, setAsideAs('pasted')), setAside };
}

/** The text of a message that a gateway wrapped in JSON. */
function unwrapJson(content: string): string | undefined {
  if (!content.startsWith('{') || content.length > LONGEST_TYPED) return undefined;
  try {
    return textIn(JSON.parse(content), DEEPEST_WRAPPER);
  } catch {
    return undefined;
  }
}

function textIn(value: unknown, depth: number): string | undefined {
  if (typeof value !== 'object' || !value || !depth) return undefined;
  const fields = value as Record<string, unknown>;
  const text = TEXT_FIELDS.map((name) => fields[name]).find((field) => typeof field === 'string');
  return text ?? WRAPPER_FIELDS.map((name) => textIn(fields[name], depth - 1)).find(Boolean);
}

function withoutBlocks(text: string, setAside: (text: string) => void): string {
  // An element that is never closed is searched to the end of the text, so a long text could take quadratic time.
  if (text.length > 4 * LONGEST_TYPED) return text;
  return text.replace(BLOCK, (block, ownLine: string | undefined, inline: string, inner: string) => {
    if (HOLDS_USERS_WORDS.test(ownLine ?? inline)) return `\n${withoutBlocks(inner, setAside)}\n`;
    setAside(block);
    return '\n';
  });
}

function withinLength(text: string, setAside: (text: string) => void): string {
  if (text.length <= LONGEST_TYPED) return text;
  const from = text.slice(0, READ_AT_EACH_END).indexOf('\n') + 1;
  const lastParagraph = text.lastIndexOf('\n\n');
  const to = lastParagraph > text.length - READ_AT_EACH_END ? lastParagraph : text.length;
  setAside(text.slice(from, to));
  return text.slice(0, from) + text.slice(to);
}

/** Without a gateway's stamp, or a one-word label such as "[voice]". Several stamped lines are a log or a transcript. */
function withoutHeader(text: string): string {
  const label = LABEL.exec(text);
  const name = label?.[1] ?? label?.[2] ?? '';
  const isStamped = STAMP.test(name);
  const header = isStamped || /^\[[a-z]+(?: #\d+)?\]/i.test(text) ? label![0] : BARE_STAMP.exec(text)?.[0];
  if (!header) return text;
  const rest = text.slice(header.length);
  const isTranscript = rest
    .split('\n')
    .some((line, index) => index && (BARE_STAMP.test(line) || /^\[[^\]]*\d:\d\d/.test(line)));
  if (isTranscript) return text;
  return withoutHeader((isStamped ? rest.replace(SENDER, '') : rest).trimStart());
}

function typedLines(text: string, setAside: (text: string) => void): string {
  const typed: string[] = [];
  let pasted: string[] = [];
  const endPaste = () => {
    if (pasted.length) setAside(pasted.join('\n'));
    pasted = [];
  };
  let [fenced, inDocument] = [false, false];
  for (const line of text.split(/\r?\n/)) {
    if (!line.trim() || METADATA_LINE.test(line.trim())) continue;
    const fence = FENCE.test(line);
    inDocument ||= !fenced && OPENS_DOCUMENT.test(line);
    if (fence || fenced || inDocument || MACHINE_LINES.some((kind) => kind.test(line))) pasted.push(line);
    else {
      endPaste();
      typed.push(line.trim());
    }
    if (fence && !/\S.*(?:```|""")\s*$/.test(line.trimStart().slice(3))) fenced = !fenced;
  }
  endPaste();
  return typed.join('\n');
}
