import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { Unigram, type Piece } from './unigram.js';

export interface TextSplitter {
  /** At most `maxTokens` ids, counting the model's opening and closing marks. */
  encode(text: string): number[];
  /**
   * Splits text that is already normalised, so that each piece has a place in it. The marks are included, and cover
   * nothing. Only a SentencePiece model has this.
   */
  locate?(text: string): Piece[];
}

export async function loadTokenizer(path: string, maxTokens: number): Promise<TextSplitter> {
  const definition = JSON.parse(await readFile(path, 'utf8'));
  const unigram = definition.model.type === 'Unigram' ? takeVocabulary(definition) : undefined;
  const library = new Tokenizer(definition, {});
  const marks = library.encode('').ids;
  const idsOf = (text: string) =>
    unigram
      ? wordsOf(library, text).flatMap((word) => unigram.split(word).map(({ id }) => id))
      : library.encode(text, { add_special_tokens: false }).ids;
  return {
    encode: (text) => [...marks.slice(0, -1), ...idsOf(text).slice(0, maxTokens - marks.length), ...marks.slice(-1)],
    locate: unigram && ((text) => [{ id: marks[0]!, end: 0 }, ...placed(unigram, text), { id: marks.at(-1)!, end: 0 }]),
  };
}

interface Definition {
  model: { vocab: [string, number][]; unk_id: number };
  added_tokens: { id: number }[];
}

/** The library's trie for 250,000 pieces takes 165 MB and 2 s to build, so it is left only to normalise and split words. */
function takeVocabulary(definition: Definition): Unigram {
  const { vocab, unk_id } = definition.model;
  definition.model.vocab = vocab.slice(0, unk_id + 1);
  return new Unigram(
    vocab,
    unk_id,
    definition.added_tokens.map(({ id }) => id),
  );
}

function wordsOf(library: Tokenizer, text: string): string[] {
  const normal = library.normalizer?.(text) ?? text;
  return normal ? (library.pre_tokenizer?.(normal, { section_index: 0 }) ?? [normal]) : [];
}

function placed(unigram: Unigram, text: string): Piece[] {
  return [...text.matchAll(/\S+/g)].flatMap(({ 0: word, index }) =>
    unigram.split(`▁${word}`).map(({ id, end }) => ({ id, end: index + end - 1 })),
  );
}
