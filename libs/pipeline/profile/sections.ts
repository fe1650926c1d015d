import type { Whom } from '#libs/language/grammar/index.js';
import { type Language, languageOf } from '#libs/language/text/index.js';
import type { KnownMemory } from './known.js';
import { peopleIn } from './people.js';

/** In the order that they are shown. */
export const KINDS = [
  'user',
  'health',
  'preferences',
  'manner',
  'tasks',
  'upcoming',
  'person',
  'others',
  'work',
  'project',
] as const;
type Kind = (typeof KINDS)[number];

const MOST_PEOPLE = 12;
/** Where a person lives and works is the least that anyone expects to hear, and it is all in one section. */
const TURNS: Partial<Record<Kind, number>> = { user: 3 };

const TITLES: Record<Exclude<Kind, 'person' | 'project'>, Record<Language, string>> = {
  user: { en: 'About you', zh: '关于你' },
  health: { en: 'Health', zh: '健康' },
  preferences: { en: 'Preferences', zh: '偏好' },
  manner: { en: 'How to answer you', zh: '回答方式' },
  tasks: { en: 'To do', zh: '待办' },
  upcoming: { en: 'Coming up', zh: '即将到来' },
  others: { en: 'Other people and pets', zh: '其他人和宠物' },
  work: { en: 'Work', zh: '工作' },
};

export interface ProfileSection<Memory = KnownMemory> {
  kind: Kind;
  title: string;
  memories: Memory[];
  /** How many more it has. */
  leftOut: number;
}

/** Titles are in the language of most of the memories, unless one is given. No section is empty. */
export function sectionsOf(known: KnownMemory[], limit: number, language = mainLanguage(known)): ProfileSection[] {
  const section = (kind: Kind, title: string, memories: KnownMemory[], count: number) => {
    const shown = memories.slice(0, limit);
    return shown.length ? [{ kind, title, memories: shown, leftOut: count - shown.length }] : [];
  };
  const inGroup = (name: Kind) => known.filter(({ group }) => group === name);
  const people = peopleIn(inGroup('others')).slice(0, MOST_PEOPLE);
  const placed = new Set(people.flatMap(({ memories }) => memories));

  return KINDS.flatMap((kind) => {
    if (kind === 'person')
      return people.flatMap((each) => section(kind, titleOf(each), each.memories, each.memories.length));
    const all = inGroup(kind);
    if (kind === 'project') {
      return [...new Set(all.map(({ project }) => project!))].flatMap((name) => {
        const own = all.filter(({ project }) => project === name);
        return section(kind, name, own, own[0]!.inGroup);
      });
    }
    const rest = all.filter((memory) => !placed.has(memory));
    return section(kind, TITLES[kind][language], rest, (all[0]?.inGroup ?? 0) - (all.length - rest.length));
  });
}

/** One list, in which the sections take turns and work comes last, so that any cut leaves something of each subject. */
export function inTurns<Memory>(sections: ProfileSection<Memory>[]): Memory[] {
  const isOfWork = (kind: Kind) => Number(kind === 'work' || kind === 'project');
  return sections
    .flatMap(({ kind, memories }) =>
      memories.map((memory, place) => ({ memory, kind, turn: Math.floor(place / (TURNS[kind] ?? 1)) })),
    )
    .sort((a, b) => isOfWork(a.kind) - isOfWork(b.kind) || a.turn - b.turn)
    .map(({ memory }) => memory);
}

function mainLanguage(known: KnownMemory[]): Language {
  return 2 * known.filter(({ content }) => languageOf(content) === 'zh').length > known.length ? 'zh' : 'en';
}

/** In the memories' own words: "Nora (daughter)", "Sister" or 朵朵（女儿）. */
function titleOf({ role, name }: Whom): string {
  const title =
    role && name ? (languageOf(role) === 'zh' ? `${name}（${role}）` : `${name} (${role})`) : (role ?? name)!;
  return title.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
