import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { Unigram } from './unigram.js';

/** A mark that opens the sequence or closes a part covers nothing. */
export interface PlacedToken {
  id: number;
  part: number;
  start: number;
  end: number;
}

export interface TextSplitter {
  /** At most `maxTokens` ids, counting the model's opening and closing marks. */
  encode(text: string): number[];
  /** Splits several texts into one sequence, each token with its place. Only a SentencePiece model has this. */
  locate?(parts: string[]): PlacedToken[];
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
    locate:
      unigram &&
      ((parts) => [
        { id: marks[0]!, part: 0, start: 0, end: 0 },
        ...parts.flatMap((text, part) => [
          ...placed(unigram, text, part),
          { id: marks.at(-1)!, part, start: text.length, end: text.length },
        ]),
      ]),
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

/** The vocabulary has no line break, which lists and pasted text are known by, so a pilcrow stands for it. */
function placed(unigram: Unigram, text: string, part: number): PlacedToken[] {
  return [...text.matchAll(/\S+|\n\s*/g)].flatMap(({ 0: word, index }) => {
    const spelling = word.startsWith('\n') ? '¶' : word.replace(/[^!-~]/gu, inNormalForm);
    let start = index;
    return unigram.split(`▁${spelling}`).map(({ id, end }) => {
      const token = { id, part, start, end: index + end - 1 };
      start = token.end;
      return token;
    });
  });
}

/** Only where that keeps the length, so that offsets hold. */
function inNormalForm(character: string): string {
  const normal = character.normalize('NFKC');
  return normal.length === character.length ? normal : character;
}
