/** An item's terms as they are stored. No term holds white space. */
export function termLines({ terms, frequencies }: { terms: string[]; frequencies: number[] }): string {
  return terms.map((term, index) => `${term} ${frequencies[index]}`).join('\n');
}

/** Makes a reader of `termLines` that gives how often an item holds each of `wanted`. */
export function frequencyReader(wanted: Iterable<string>): (stored: string) => Map<string, number> {
  const openings = Array.from(wanted, (term) => ({ term, opening: `\n${term} ` }));
  return (stored) => {
    const lines = `\n${stored}\n`;
    const frequencies = new Map<string, number>();
    for (const { term, opening } of openings) {
      const at = lines.indexOf(opening);
      if (at >= 0) frequencies.set(term, Number(lines.slice(at + opening.length, lines.indexOf('\n', at + 1))));
    }
    return frequencies;
  };
}
