// Sets aside, by structure alone, what a person did not type. Prose that they pasted is left for a model to tell.
import { sentences } from '#libs/language/text/index.js';
import type { Turn } from './conversation.js';
import type { LeftOutReason } from './operations.js';

export interface Opened {
  /** What the person typed or said. Each line is word for word from the turn. */
  typed: string;
  setAside: { text: string; reason: LeftOutReason }[];
}

/** Nobody types more than this in one turn. Of a longer one, only its two ends are read. */
const LONGEST_TYPED = 8000;
const READ_AT_EACH_END = 600;
const DEEPEST_WRAPPER = 4;

const TEXT_FIELDS = ['text', 'message', 'content', 'body', 'transcript', 'utterance', 'query', 'prompt'];
const WRAPPER_FIELDS = [...TEXT_FIELDS, 'event', 'data', 'payload'];

/** JSON with one of these is a log record or an error, whose message nobody typed. */
const MACHINE_FIELDS = ['level', 'severity', 'error', 'code', 'status'];

/** An element that opens a line, or whose name is no HTML word. */
const OPENING_TAG = /(?:^[ \t]*<([a-z][\w-]*)|<([a-z]+[_-][\w-]+))(?: [^<>]{0,500})?>/gim;
/** Each that is never closed costs a search to the end of the text. */
const MOST_UNCLOSED = 20;
/** Of the elements that a tool adds, these hold the person's own words. */
const HOLDS_USERS_WORDS = /^(?:user|message|user[_-](?:message|query|input|request|prompt|text))$/i;

const LABEL =
  /^(?:[\p{L} ]{1,12}[:：] ?)?(?:\[(?!redacted:|deleted\])([^\]\n]{1,120})\](?!\()|【([^】\n]{1,60})】)[ \t]*/u;
/** A clock time, a date or an id, which a gateway's label has and a person's has not. */
const STAMP = /\d:\d\d|\d{4}[-/年]\d\d?[-/月]|\b\w*id ?[:=]|\b[a-z]+_\w*\d|[a-z][:=]\S*\d/i;
/** With seconds or a zone, since a person may open with a date and an hour too. */
const BARE_STAMP =
  /^\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d(?:[:Z+-][\d:.Z+-]*(?: (?:UTC|GMT)\S*)?| (?:UTC|GMT)\S*)[ \t|:-]*/;
/** A label that only says how a message came or how much it matters, as "[voice]" and "【重要】" do. */
const PLAIN_LABEL = /^\[(?:[a-zA-Z]+(?: #\d+|!)?|[a-z ]+)\]|^[[【]\p{Script=Han}{1,4}[\]】][^\n]*$/u;
/** What follows a stamp up to a colon names the sender if it has an id or a source, as "Slack DM from U04:" does. */
const SENDER = /^(?=[^\n:：]{0,50}(?:\bfrom |来自|@|[a-z_]\d))[^\n:：,，。]{1,50}[:：]\s+/i;
const METADATA_LINE = /^\[[\w -]{1,30}[:=][^\]]*\]$/;

const FENCE = /```|^~~~|"""/gm;
/** A line's two ends tell what it is. */
const LONGEST_TESTED = 240;
const MACHINE_LINES = Object.values({
  timestamp: /^\W{0,2}(?:(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} +\d+ |\d\d\/\d\d\/\d\d )?\d\d:\d\d:\d\d)/,
  error:
    /^\s*(?:at [\w$.<>]+ \(\S+:\d|at \S+\.\w+[:(]|File "|Traceback|Caused by:|npm (?:ERR|WARN)|[\w.]{1,80}(?:Error|Exception):)/,
  diff: /^(?:diff --git|index \w+\.\.|[+-]{3} |@@)/,
  quotedOrDrawn: /^\s*[>|\u2500-\u259f⏺⎿]/,
});
/** A person can type one such line, so these count only beside another line of either sort. */
const LIKELY_MACHINE_LINES = Object.values({
  timestamp: /^\W{0,2}\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:/,
  logLevel:
    /^\W{0,4}(?:ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE|FATAL|FAIL(?:ED)?|PASS\b|(?:error|warning|fatal|panic|hint)(?:\[\w+\]| \w+\d)?:)/,
  sourceLocation: /^\s*[\w./-]+\.\w+[:(]\d+/,
  diff: /^[+-](?:\t| {2})/,
  indented: /^(?:\t| {4})(?!\s*(?:[-*•]|\d+[.)]) )/,
  code: /^\s*(?:\/\/|\/\*|#|\$ |[<{}]|-- |(?:import|const|let|def|func|class|return|SELECT) .*(?:[=(:;"*]|(?<!\w)'))|(?:[{}]|\);)$|^\s*[\w."-]+\s?=\s?\S+$/,
});
/** Unlike machine output, a document does not show where it ends, so it takes the rest of the turn. */
const OPENS_DOCUMENT =
  /^(?:\s*#{1,4} \S|(?:From|To|Subject|Cc|User|Assistant|Customer|Agent|客服|发件人|收件人|主题|寄件者|主旨)[:：]|(?:Dear |尊敬的)[^,，:：]{1,30}[,，:：]?$|-{2,} ?(?:Forwarded|Original))/;

export function openEnvelope({ content, automated }: Pick<Turn, 'content' | 'automated'>): Opened {
  if (automated) return { typed: '', setAside: [{ text: content, reason: 'automated' }] };
  const setAside: Opened['setAside'] = [];
  const setAsideAs = (reason: LeftOutReason) => (text: string) => void setAside.push({ text, reason });
  const unwrapped = withoutBlocks(unwrapJson(content.trim()) ?? content, setAsideAs('automated')).trim();
  const [opening, ...ending] = withinLength(unwrapped, setAsideAs('pasted'));
  const message = withoutHeader(opening);
  if (LABEL.test(message) && !/^[^[【]/.test(message))
    return { typed: '', setAside: [{ text: message, reason: 'record' }, ...setAside] };
  return { typed: [message, ...ending].flatMap((part) => typedLines(part, setAsideAs('pasted'))).join('\n'), setAside };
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
  if (MACHINE_FIELDS.some((name) => name in fields) || (fields.role ?? 'user') !== 'user') return undefined;
  const text = TEXT_FIELDS.map((name) => fields[name]).find((field) => typeof field === 'string');
  return text ?? WRAPPER_FIELDS.map((name) => textIn(fields[name], depth - 1)).find(Boolean);
}

function withoutBlocks(text: string, setAside: (text: string) => void, depth = DEEPEST_WRAPPER): string {
  let [kept, read, unclosed] = ['', 0, 0];
  for (const { 0: tag, 1: ownLine, 2: inline, index } of text.matchAll(OPENING_TAG)) {
    if (index < read) continue;
    const name = (ownLine ?? inline)!;
    const close = text.indexOf(`</${name}>`, index + tag.length);
    if (close < 0 && ++unclosed > MOST_UNCLOSED) break;
    if (close < 0) continue;
    const end = close + `</${name}>`.length;
    const isUsers = depth > 0 && HOLDS_USERS_WORDS.test(name);
    if (!isUsers) setAside(text.slice(index, end));
    const inner = isUsers ? withoutBlocks(text.slice(index + tag.length, close), setAside, depth - 1) : '';
    kept += `${text.slice(read, index)}\n${inner}\n`;
    read = end;
  }
  return kept + text.slice(read);
}

/** The text, or of a long one its first line and its last paragraph. If it is all one line, its first and last sentences. */
function withinLength(text: string, setAside: (text: string) => void): [string, ...string[]] {
  if (text.length <= LONGEST_TYPED) return [text];
  const [start, end] = [text.slice(0, READ_AT_EACH_END), text.slice(-READ_AT_EACH_END)];
  const isInFence = (text.match(FENCE)?.length ?? 0) % 2 === 1;
  const [opening, ending] = text.includes('\n')
    ? [start.slice(0, start.indexOf('\n') + 1), (!isInFence && /^[^]*(?:\n\n|```\n)([^]*)$/.exec(end)?.[1]) || '']
    : [sentences(start).slice(0, -1).join(''), sentences(end).slice(1).join('')];
  setAside(text.slice(opening.length, text.length - ending.length));
  // The end of a fenced paste is no paragraph of the person's.
  return [opening, ending.match(FENCE) ? '' : ending];
}

/** Without a gateway's stamp or a plain label. Several stamped lines are a log or a transcript. */
function withoutHeader(text: string, afterStamp = false): string {
  const label = LABEL.exec(text);
  const isStamped = afterStamp || STAMP.test(label?.[1] ?? label?.[2] ?? '');
  const header = label && (isStamped || PLAIN_LABEL.test(text)) ? label[0] : BARE_STAMP.exec(text)?.[0];
  if (!header) return text;
  const rest = text.slice(header.length);
  const isTranscript = rest
    .split('\n')
    .some((line, index) => index && (BARE_STAMP.test(line) || /^\[[^\]]*\d:\d\d/.test(line)));
  if (isTranscript) return text;
  return withoutHeader((isStamped ? rest.replace(SENDER, '') : rest).trimStart(), isStamped || !label);
}

function typedLines(text: string, setAside: (text: string) => void): string[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() && !METADATA_LINE.test(line.trim()));
  const isOf = (kinds: RegExp[], line = '') => {
    const ends =
      line.length > LONGEST_TESTED ? line.slice(0, LONGEST_TESTED / 2) + line.slice(-LONGEST_TESTED / 2) : line;
    return kinds.some((kind) => kind.test(ends.trimEnd()));
  };
  const isMachines = (at: number) =>
    isOf(MACHINE_LINES, lines[at]) ||
    (isOf(LIKELY_MACHINE_LINES, lines[at]) &&
      [at - 1, at + 1].some((beside) => isOf([...MACHINE_LINES, ...LIKELY_MACHINE_LINES], lines[beside])));

  const typed: string[] = [];
  const pastes: string[][] = [[]];
  let [fenced, inDocument] = [false, false];
  for (const [at, line] of lines.entries()) {
    const togglesFence = (line.match(FENCE)?.length ?? 0) % 2 === 1;
    inDocument ||= !fenced && at < lines.length - 1 && OPENS_DOCUMENT.test(line);
    if (togglesFence || fenced || inDocument || isMachines(at)) {
      // A line that introduces a paste would otherwise seem to introduce the person's own words after it.
      if (!pastes.at(-1)!.length && /^[^.。!！?？,，]*[:：]$/.test(typed.at(-1) ?? ''))
        pastes.at(-1)!.push(typed.pop()!);
      pastes.at(-1)!.push(line);
    } else {
      pastes.push([]);
      typed.push(line.trim());
    }
    if (togglesFence) fenced = !fenced;
  }
  for (const paste of pastes) if (paste.length) setAside(paste.join('\n'));
  return typed;
}

/** Reported speech stays in what was typed, and asks for nothing. */
export const IN_QUOTATION_MARKS = /“[^”]*”|「[^」]*」|"[^"\n]*"/g;
