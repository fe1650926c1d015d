import { expect, test } from 'vitest';
import { whomAbout } from '#libs/language/grammar/index.js';

test.each([
  ['my sister: just moved to Austin', 'sister', undefined],
  ['My sister works nights', 'sister', undefined],
  ['My wife is called Priya', 'wife', 'Priya'],
  ['My daughter Nora is seven.', 'daughter', 'Nora'],
  ["My mum's birthday is in May", 'mum', undefined],
  ['My best friend Sam lives in Oslo', 'best friend', 'Sam'],
  ['My line manager is Imani now', 'line manager', 'Imani'],
  ['My husband is Italian', 'husband', undefined],
  ['My wife is Polish', 'wife', undefined],
  ['I have a dog named Biscuit', 'dog', 'Biscuit'],
  ["Our cat's name is Miso", 'cat', 'Miso'],
  ['Priya is allergic to my cat', undefined, 'Priya'],
  ["Nora's school is Elm Park", undefined, 'Nora'],
  ['Biscuit: takes a pill every morning', undefined, 'Biscuit'],
  ['Dad has a pacemaker', 'Dad', undefined],
  ['She is away a lot', undefined, undefined],
  ['我妈妈有糖尿病', '妈妈', undefined],
  ['我妈不吃辣', '妈', undefined],
  ['我女儿叫朵朵，今年七岁', '女儿', '朵朵'],
  ['我女儿朵朵今年七岁', '女儿', '朵朵'],
  ['朵朵对花生过敏', undefined, '朵朵'],
  ['我家猫叫咪咪', '猫', '咪咪'],
  ['我养了一只狗叫豆豆', '狗', '豆豆'],
  ['我的同事张伟负责前端', '同事', '张伟'],
  ['老婆：在医院上班', '老婆', undefined],
  ['我儿子上三年级', '儿子', undefined],
  ['我爸爸喜欢钓鱼', '爸爸', undefined],
  ['我老公是医生', '老公', undefined],
])('%s is about the %s %s', (sentence, role, name) => expect({ ...whomAbout(sentence) }).toEqual({ role, name }));

// The tagger reads it as it does "is Italian", so the brother's section has no name in its title.
test.fails('finds a name that is also an adjective', () =>
  expect(whomAbout('My brother is Julian')?.name).toBe('Julian'),
);
