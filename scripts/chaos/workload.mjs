const SYLLABLES = 'ba be bo da di fe fo ga gu ka ki la lo ma mi na nu pa pe ra ri sa so ta tu va vo'.split(' ');
const SENTENCES = [
  (word, mark) => `I collect ${word} from ${mark}`,
  (word, mark) => `My ${word} came from ${mark}`,
  (word, mark) => `我收藏了${mark}的${word}`,
];
const TURNS_PER_REQUEST = 4;
const REQUESTS_PER_SESSION = 5;

/** Every text carries its owner's mark, so that it is known wherever it turns up. */
export const marksIn = (text) => new Set(text.match(/qz[a-z]{2}qz/g));
const markOf = (tenant, user) => `qz${String.fromCharCode(97 + tenant, 97 + user)}qz`;

/** Who says what. The ids of users, sessions and messages repeat from owner to owner, so a mix-up cannot hide. */
export function planWorkload({ tenants, users, messages }, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const word = () => Array.from({ length: 4 }, () => pick(SYLLABLES)).join('');
  const owners = Array.from({ length: tenants * users }, (_, index) => {
    const [tenant, user] = [index % tenants, Math.floor(index / tenants)];
    const mark = markOf(tenant, user);
    return { tenant, user: `u${user}`, mark, sent: 0, event: `Dentist appointment at ${mark}` };
  });

  const requests = Array.from({ length: Math.ceil(messages / TURNS_PER_REQUEST) }, (_, index) => {
    const owner = owners[index] ?? pick(owners);
    const number = owner.sent++;
    const turns = Array.from({ length: TURNS_PER_REQUEST }, (_, turn) => ({
      id: `m${number}-${turn}`,
      ...(turn % 2
        ? { role: 'assistant', content: `Noted for ${owner.mark}.` }
        : { role: 'user', content: pick(SENTENCES)(word(), owner.mark) }),
    }));
    return {
      owner,
      turns,
      session: `s${Math.floor(number / REQUESTS_PER_SESSION)}`,
      ends: number % REQUESTS_PER_SESSION === REQUESTS_PER_SESSION - 1,
      read: pick(['context', 'context', 'search', 'list', null, null]),
    };
  });

  // Each owner's event is told at some point of the run, and its reminder falls due up to ten seconds later.
  for (const owner of owners) pick(requests.filter((each) => each.owner === owner)).remindIn = random() * 10_000;
  return { owners, requests };
}

const WORDINGS = [
  (name) => ({
    fact: `My cat is called ${name}.`,
    echo: `${name} is a fine name for a cat.`,
    request: `Please forget that my cat is called ${name}.`,
    kept: 'I work as a pharmacist.',
  }),
  (name) => ({
    fact: `我的猫叫${name}。`,
    echo: `你的猫叫${name}，这个名字真好听。`,
    request: `请忘掉我的猫叫${name}这件事。`,
    kept: '我在医院工作。',
  }),
];

/** The name that a request to forget is about, if the text is one. */
export const nameToForget = (text) => /^(?:Please forget|请忘掉).*?(Vex[a-z]+)/.exec(text)?.[1];

/** For each fault, a user for each way of removing and each language. Each has a name that no other text holds. */
export function planRemovals({ tenants }, faults) {
  let count = 0;
  const syllable = (place) => SYLLABLES[Math.floor(count / SYLLABLES.length ** place) % SYLLABLES.length];
  return Array.from({ length: faults }, () =>
    ['forgotten', 'erased', 'deleted'].flatMap((way) =>
      WORDINGS.map((wording) => {
        const name = `Vex${syllable(0)}${syllable(1)}k`;
        return { way, tenant: count % tenants, user: `r${count++}`, name, ...wording(name) };
      }),
    ),
  );
}
