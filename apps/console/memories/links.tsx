import { Anchor, Button, Group, Paper, Stack } from '@mantine/core';
import { useIsMutating } from '@tanstack/react-query';
import type { Fields, Memory } from 'kinmem/client';
import { useChange } from '../api/calls.js';
import { useText } from '../language/language.js';
import { Section } from '../parts/page.js';
import { Byline, Moment } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { useMemoryChanges } from './changes.js';
import { LINK_TEXT } from './text.js';

type Choice = Omit<Fields<'POST /v1/memories/{id}/links/{other_id}'>, 'user_id'>;
export type Linked = Memory['linked'][number];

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

function Link({ memory, other }: { memory: Memory; other: Linked }) {
  const text = useText(LINK_TEXT);
  const { linkTo } = usePlace();
  const { mayEdit } = useMemoryChanges();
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
          <Settle memory={memory} id={memory.id} other_id={other.id} outcome="both" label={text.both} />
          <Settle memory={memory} id={memory.id} other_id={other.id} outcome="replaces" label={text.onlyShown} />
          <Settle memory={memory} id={other.id} other_id={memory.id} outcome="replaces" label={text.onlyOther} />
        </Group>
      )}
    </Stack>
  );
}

/** One way to settle a link of `memory`. */
export function Settle({ memory, label, ...choice }: Choice & { memory: Memory; label: string }) {
  const { settled } = useText(LINK_TEXT);
  const { address } = useMemoryChanges();
  const { mutate } = useChange();
  const isChanging = useIsMutating() > 0;
  const settle = () =>
    mutate(async (kinmem) => {
      await kinmem.call('POST /v1/memories/{id}/links/{other_id}', { ...address(memory), ...choice });
      return settled;
    });
  return (
    <Button variant="default" size="xs" disabled={isChanging} onClick={settle}>
      {label}
    </Button>
  );
}
