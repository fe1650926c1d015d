export interface Moment {
  at: Date;
  timezone: string;
}

export interface Stretch {
  index: number;
  end: number;
}

/** The text with spaces in place of what has been read, so that every position stays. */
export const without = (text: string, read: Stretch[]) =>
  read.reduce((rest, { index, end }) => rest.slice(0, index) + ' '.repeat(end - index) + rest.slice(end), text);

export const gap = (a: Stretch, b: Stretch) => Math.max(a.index - b.end, b.index - a.end);
