import { Profiles } from './profiles.js';

export { loadKnown } from './known.js';
export { MOST_IN_SECTION, type Profile, Profiles, USUAL_IN_SECTION } from './profiles.js';
export { inTurns, KINDS, type ProfileSection, sectionsOf as profileSections } from './sections.js';

export const PROFILE_SERVICES = [Profiles];
