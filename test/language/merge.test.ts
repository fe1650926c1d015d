import { describe, expect, it } from 'vitest';
import { isFaithful, joinListings, readListing, topicOf } from '#libs/language/merge/index.js';

function join(sentences: string[]): string | null {
  const listings = sentences.map(readListing);
  const kinds = new Set(sentences.map((each, index) => `${topicOf(each)} ${listings[index]?.frame}`));
  const joinable = kinds.size === 1 && topicOf(sentences[0]!) && listings[0];
  return joinable ? joinListings(listings as never) : null;
}

describe('joining by rule', () => {
  it.each([
    [['I like Thai food.', 'I also like Italian food'], 'I like Thai food and Italian food'],
    [['I speak French', 'I speak German', 'I speak Dutch'], 'I speak French, German and Dutch'],
    [['I am allergic to peanuts', "I'm also allergic to penicillin"], 'I am allergic to peanuts and penicillin'],
    [["I don't eat olives", 'I do not eat anchovies'], "I don't eat olives or anchovies"],
    [['My sister likes green tea', 'My sister likes mint tea'], 'My sister likes green tea and mint tea'],
    [['我喜欢深蓝色的配色', '我也喜欢深灰色的配色。'], '我喜欢深蓝色的配色和深灰色的配色'],
    [['我对头孢过敏', '我对花粉也过敏', '我对芒果过敏'], '我对头孢、花粉和芒果过敏'],
    [['我不吃香菜', '我不吃葱'], '我不吃香菜和葱'],
    [['我喜欢科幻电影', '我喜欢悬疑电影'], '我喜欢科幻电影和悬疑电影'],
    [['我喜歡吃川菜', '我喜歡吃粵菜'], '我喜歡吃川菜和粵菜'],
  ])('%j', (sentences, joined) => {
    expect(join(sentences)).toBe(joined);
    expect(isFaithful(joined, sentences)).toBe(true);
  });

  it.each([
    ['I like navy blue colour schemes', 'I like aisle seats'],
    ['I like Thai food', "I don't like Italian food"],
    ['I like Thai food', 'I love Italian food'],
    ['I like Thai food', 'My sister likes Italian food'],
    ['I like green tea in the morning', 'I like black tea in the morning'],
    ['I like Thai food', 'I like only Italian food'],
    ['I like Thai food', 'I used to like Italian food'],
    ['I drink coffee', 'I drink wine occasionally'],
    ['I drink coffee', 'I drink milk every day'],
    ['I am allergic to peanuts', 'I am allergic to cats but not dogs'],
    ['I am allergic to peanuts', '我对花粉过敏'],
    ['Billing runs on port 8081', 'Search runs on port 8082'],
    ['我喜欢吃川菜', '我不喜欢吃粤菜'],
    ['我喜欢吃川菜', '我喜欢喝红茶'],
    ['我喝绿茶', '我喝牛奶拉肚子'],
    ['我爱喝绿茶', '我爱喝咖啡提神'],
    ['我不吃香菜', '我不吃辣的时候会点清汤'],
    ['我对花粉过敏', '我对猫毛不过敏'],
    ['我对花粉过敏', '我对猫毛有点过敏'],
    ['我对花粉过敏', '我对花生严重过敏'],
  ])('leaves apart: %s | %s', (...sentences) => {
    expect(join(sentences)).toBeNull();
  });
});

describe("checking a model's rewrite", () => {
  const schemes = ['I like navy blue colour schemes', 'I like dark grey colour schemes'];
  const teas = ['I like green tea in the morning', 'I like black tea in the evening'];
  const dislikes = ["I don't like horror films", "I don't like war films"];
  const chinese = ['我喜欢深蓝色的配色', '我喜欢深灰色的配色'];

  it.each([
    [schemes, 'I like both navy blue and dark grey colour schemes.', true],
    [teas, 'I like green tea in the morning and black tea in the evening', true],
    [dislikes, "I don't like horror films or war films", true],
    [chinese, '我喜欢深蓝色和深灰色的配色', true],
    [schemes, 'I like navy blue colour schemes', false],
    [schemes, 'I like blue and grey colour schemes', false],
    [schemes, 'I like navy blue, dark grey and teal colour schemes', false],
    [schemes, 'I like navy blue or dark grey colour schemes', false],
    [schemes, 'I like navy blue but not dark grey colour schemes', false],
    [schemes, 'I like navy grey and dark blue colour schemes', false],
    [schemes, '我喜欢 navy blue 和 dark grey 的配色', false],
    [teas, 'I like green tea in the evening and black tea in the morning', false],
    [dislikes, "I don't like horror films and I like war films", false],
    [chinese, 'I like dark blue and dark grey colour schemes', false],
    [chinese, '我喜歡深藍色和深灰色的配色', false],
    [chinese, '我不喜欢深蓝色和深灰色的配色', false],
  ])('%j as %s: %s', (parts, rewrite, faithful) => {
    expect(isFaithful(rewrite, parts)).toBe(faithful);
  });
});
