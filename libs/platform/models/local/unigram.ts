const UNKNOWN_PENALTY = 10;

export interface Piece {
  id: number;
  /** Where it ends in the text that was split. */
  end: number;
}

/** A SentencePiece unigram vocabulary: it splits a word into its most likely sequence of pieces. */
export class Unigram {
  private readonly ids = new Map<string, number>();
  private readonly scores: Float64Array;
  private readonly unknownScore: number;
  private readonly longestPiece: number;

  /** The `reserved` pieces are the model's control marks, which no text can spell. */
  constructor(
    vocabulary: [piece: string, score: number][],
    private readonly unknownId: number,
    reserved: number[],
  ) {
    vocabulary.forEach(([piece], id) => reserved.includes(id) || this.ids.set(piece, id));
    this.scores = Float64Array.from(vocabulary, ([, score]) => score);
    this.unknownScore = this.scores.reduce((lowest, score) => Math.min(lowest, score)) - UNKNOWN_PENALTY;
    this.longestPiece = vocabulary.reduce((longest, [piece]) => Math.max(longest, piece.length), 2);
  }

  split(word: string): Piece[] {
    // For each position, the last piece of the best split that ends there.
    const best = [{ score: 0, start: 0, id: this.unknownId }];
    for (let start = 0; start < word.length; start++) {
      const before = best[start];
      if (!before) continue;
      const characterEnd = start + (word.codePointAt(start)! > 0xffff ? 2 : 1);
      for (let end = characterEnd; end <= Math.min(word.length, start + this.longestPiece); end++) {
        const id = this.ids.get(word.slice(start, end));
        if (id === undefined && end > characterEnd) continue;
        const score = before.score + (id === undefined ? this.unknownScore : this.scores[id]!);
        if (score > (best[end]?.score ?? -Infinity)) best[end] = { score, start, id: id ?? this.unknownId };
      }
    }
    const pieces: Piece[] = [];
    for (let end = word.length; end > 0; end = best[end]!.start) {
      const { id } = best[end]!;
      if (id !== this.unknownId || pieces.at(-1)?.id !== id) pieces.push({ id, end });
    }
    return pieces.reverse();
  }
}
