// Sorts the memories about other people and pets by whom they are about.
import { roleKey, type Whom, whomAbout } from '#libs/language/grammar/index.js';
import { fold } from '#libs/language/text/index.js';
import { wordsOf } from '#libs/understanding/index.js';

interface Said {
  content: string;
  speaker: string | null;
}

export interface Person<Memory> extends Whom {
  memories: Memory[];
}

/**
 * The people with most memories come first. "My daughter" is Nora only if no other daughter is named. Where several people
 * speak, each has what they said, since their "my sister" is not the same person.
 */
export function peopleIn<Memory extends Said>(memories: Memory[]): Person<Memory>[] {
  const severalSpeak = new Set(memories.flatMap(({ speaker }) => speaker ?? [])).size > 1;
  const whomOf = ({ content, speaker }: Said): Whom | null =>
    speaker && severalSpeak ? { name: speaker } : whomAbout(wordsOf({ content, speaker: speaker ?? undefined }));
  const told = memories.flatMap((memory) => {
    const whom = whomOf(memory);
    return whom ? [{ memory, ...whom }] : [];
  });

  const namesOf = new Map<string, Set<string>>();
  const rolesOf = new Map<string, Set<string>>();
  for (const { role, name } of told) {
    if (!role || !name) continue;
    namesOf.set(roleKey(role), (namesOf.get(roleKey(role)) ?? new Set<string>()).add(fold(name)));
    rolesOf.set(fold(name), (rolesOf.get(fold(name)) ?? new Set<string>()).add(roleKey(role)));
  }

  const people = new Map<string, Person<Memory>>();
  for (const { memory, role, name } of told) {
    const key = [
      role ? roleKey(role) : onlyOne(rolesOf.get(fold(name!))),
      name ? fold(name) : onlyOne(namesOf.get(roleKey(role!))),
    ]
      .filter(Boolean)
      .join('\n');
    const known = people.get(key);
    people.set(key, {
      role: known?.role ?? role,
      name: known?.name ?? name,
      memories: [...(known?.memories ?? []), memory],
    });
  }
  return [...people.values()].sort((a, b) => b.memories.length - a.memories.length);
}

const onlyOne = (values: Set<string> | undefined) => (values?.size === 1 ? [...values][0] : undefined);
