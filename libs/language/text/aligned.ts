import { fold } from '#libs/language/text/fold.js';

// Chinese commas always end a value, whereas ASCII ones may be part of it, so they are not folded.
const folded = new Map(Object.entries({ '，': '，', '；': '；', '“': '"', '”': '"' }));

function foldCharacter(character: string): string {
  let plain = folded.get(character);
  if (plain === undefined) {
    plain = character.normalize('NFKC');
    if (plain > '~') plain = fold(plain);
    if (plain.length !== 1) plain = character;
    folded.set(character, plain);
  }
  return plain;
}

/** Folds width and Chinese script one code unit at a time, so that an offset in the result is one in `text`. */
export function foldAligned(text: string): string {
  return text.replace(/[\u00a0-\ud7ff\uf900-\uffef]/g, foldCharacter);
}
