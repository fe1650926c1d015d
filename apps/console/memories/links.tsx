import { Anchor, Button, Group, Paper, Stack } from '@mantine/core';
import type { Fields, Memory } from 'kinmem/client';
import { useChange } from '../api/calls.js';
import { useText } from '../language/language.js';
import { Section } from '../parts/page.js';
import { Byline, Moment } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { useMemoryChanges } from './changes.js';
import { LINK_TEXT } from './text.js';

type Outcome = Fields<'POST /v1/memories/{id}/links/{other_id}'>['outcome'];

/** The memories that one may have replaced, or been replaced by, each with the ways to settle that. */
export function Links({ memory }: { memory: Memory }) {
  const text = useText(LINK_TEXT);
  return (
    <Section bare title={text.title} about={text.about}>
      <Paper className="rows">
        {memory.linked.map((other) => (
          <Link key={other.id} memory={memory} other={other} />
        ))}
      </Paper>
    </Section>
  );
}

function Link({ memory, other }: { memory: Memory; other: Memory['linked'][number] }) {
  const text = useText(LINK_TEXT);
  const { linkTo } = usePlace();
  const { address, mayEdit } = useMemoryChanges();
  const { mutate, isPending } = useChange();
  const choice = (label: string, id: string, other_id: string, outcome: Outcome) => (
    <Button
      variant="default"
      size="xs"
      disabled={isPending}
      onClick={() =>
        mutate(async (kinmem) => {
          await kinmem.call('POST /v1/memories/{id}/links/{other_id}', { ...address(memory), id, other_id, outcome });
          return text.settled;
        })
      }
    >
      {label}
    </Button>
  );
  return (
    <Stack gap={6}>
      <Anchor href={linkTo({ memory: other.id })} size="sm" className="stored">
        {other.content}
      </Anchor>
      <Byline>
        {other.last_seen_at > memory.last_seen_at ? text.later : text.earlier}
        <Moment time={other.last_seen_at} />
      </Byline>
      {mayEdit(memory) && (
        <Group gap="xs">
          {choice(text.both, memory.id, other.id, 'both')}
          {choice(text.onlyShown, memory.id, other.id, 'replaces')}
          {choice(text.onlyOther, other.id, memory.id, 'replaces')}
        </Group>
      )}
    </Stack>
  );
}
