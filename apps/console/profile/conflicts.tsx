import { Anchor, Box, Group, Paper, Stack } from '@mantine/core';
import type { Memory } from 'kinmem/client';
import { useText } from '../language/language.js';
import { useMemoryChanges } from '../memories/changes.js';
import { type Linked, Settle } from '../memories/links.js';
import { LINK_TEXT, MEMORY_TEXT } from '../memories/text.js';
import { Section } from '../parts/page.js';
import { Byline, Moment } from '../parts/values.js';
import { usePlace } from '../shell/place.js';

/** More would push the profile off the screen. The next appears when one is settled. */
const MOST_PAIRS = 3;

/** The linked pairs that this key can settle, each once. */
export function Conflicts({ memories }: { memories: Memory[] }) {
  const text = useText(LINK_TEXT);
  const { linked: title } = useText(MEMORY_TEXT);
  const { mayEdit } = useMemoryChanges();
  const pairs = new Map(
    memories
      .filter(mayEdit)
      .flatMap((memory) =>
        memory.linked.map((other) => [[memory.id, other.id].sort().join(), { memory, other }] as const),
      ),
  );
  if (!pairs.size) return null;
  return (
    <Section bare title={title} about={text.about}>
      <Paper className="rows">
        {[...pairs].slice(0, MOST_PAIRS).map(([key, pair]) => (
          <Pair key={key} {...pair} />
        ))}
      </Paper>
    </Section>
  );
}

function Pair({ memory, other }: { memory: Memory; other: Linked }) {
  const text = useText(LINK_TEXT);
  const { linkTo } = usePlace();
  const [earlier, later] = other.last_seen_at > memory.last_seen_at ? [memory, other] : [other, memory];
  const side = (kept: Linked, replaced: Linked, when: string) => (
    <Group wrap="nowrap" align="flex-start" gap="xs">
      <Box flex={1} miw={0}>
        <Anchor href={linkTo({ memory: kept.id })} className="row-link stored" lineClamp={3}>
          {kept.content}
        </Anchor>
        <Byline>
          {when}
          <Moment time={kept.last_seen_at} />
        </Byline>
      </Box>
      <Settle memory={memory} id={kept.id} other_id={replaced.id} outcome="replaces" label={text.onlyOther} />
    </Group>
  );
  return (
    <Stack gap="xs">
      {side(earlier, later, text.earlier)}
      {side(later, earlier, text.later)}
      <Group justify="flex-end">
        <Settle memory={memory} id={memory.id} other_id={other.id} outcome="both" label={text.both} />
      </Group>
    </Stack>
  );
}
