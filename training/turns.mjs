import { readdirSync, readFileSync } from 'node:fs';

export const MOMENT = { at: new Date('2031-03-05T02:00:00Z'), timezone: 'Asia/Shanghai' };

/** One user turn, with `{lasting statements}` and `<coming events>` marked. */
export function parseTurn(line) {
  const marks = [];
  let removed = 0;
  const text = line.replace(/\{([^}]*)\}|<([^>]*)>/g, (marked, lasting, event, index) => {
    const start = index - removed;
    marks.push({ kind: lasting ? 'lasting' : 'event', start, end: start + marked.length - 2 });
    removed += 2;
    return lasting ?? event;
  });
  return { line, text, marks };
}

const readTurns = (file) => readFileSync(file, 'utf8').split('\n').filter(Boolean).map(parseTurn);

export function trainingTurns() {
  const folder = new URL('turns/', import.meta.url);
  return readdirSync(folder)
    .sort()
    .flatMap((file) => readTurns(new URL(file, folder)));
}

export const overlap = (a, b) => Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
