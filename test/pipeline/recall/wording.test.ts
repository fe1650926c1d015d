import { expect, test } from 'vitest';
import { asksWhatIsKnown } from '#libs/pipeline/recall/wording.js';

test.each([
  ['What do you know about me?', true],
  ['so what else do you remember about me', true],
  ['Tell me what you know about me.', true],
  ['who am I?', true],
  ['关于我，你都知道些什么？', true],
  ['你对我了解多少', true],
  ['你记得我哪些事？', true],
  ['What does my doctor know about me?', false],
  ['关于我的项目你知道什么', false],
  ['关于我妈妈你记得什么', false],
  ['你记得我什么时候去', false],
])('%s asks for all that is known: %s', (query, asks) => expect(asksWhatIsKnown(query)).toBe(asks));
