export {
  askedToKeep,
  FOR_NOW,
  FORGETTING,
  isOrder,
  isQuestion,
  isSmallTalk,
  POLITE_REQUEST,
  QUESTION_TAG,
  TASK,
  withoutLeadIn,
} from './acts.js';
export { companionIn, withoutCall } from './companions.js';
export { CUES, cuesIn, soundsStanding, type Cue } from './cues.js';
export { FRAME_RULES, OUT_OF_ROLE, quotedSpeech, TAKES_BACK, TEXT_COMES_NEXT, type Frame } from './frames.js';
export { withoutOldValue } from './old-value.js';
export { passages } from './pasted.js';
export { hasPlainShape, withoutFalseCues } from './plain.js';
export { answerTo, asksForAssent, isAcceptance, POINTS_AT_PROPOSAL, proposalIn } from './replies.js';
export { settingIn } from './settings.js';
export { repairSpeech } from './speech.js';
export { affirms, introduces, isConsequence, isTrailing, needsAntecedent, standsAlone } from './links.js';
export { splitClauses, splitSentences } from './split.js';
export { isVital } from './vital.js';
export { join, slice, source, trim, without, wording, type Wording } from './wording.js';
