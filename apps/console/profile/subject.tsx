import { ActionIcon, Anchor, Box, Group, Stack } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { Memory, Schemas } from 'kinmem/client';
import { useChange } from '../api/calls.js';
import { useFormats } from '../language/formats.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { useMemoryChanges } from '../memories/changes.js';
import { CHANGE_TEXT } from '../memories/text.js';
import { Section } from '../parts/page.js';
import { Byline } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { TEXT } from './text.js';

export function Subject({ kind, title, memories, left_out }: Schemas['Profile']['sections'][number]) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  return (
    <Section title={title} actions={kind === 'project' && <Byline>{words.project}</Byline>}>
      <Stack component="ul" gap={8} m={0} p={0}>
        {memories.map((memory) => (
          <Line key={memory.id} memory={memory} showsProject={kind !== 'project'} />
        ))}
      </Stack>
      {left_out > 0 && <Byline>{text.more(left_out)}</Byline>}
    </Section>
  );
}

function Line({ memory, showsProject }: { memory: Memory; showsProject: boolean }) {
  const words = useText(VOCABULARY);
  const formats = useFormats();
  const { linkTo } = usePlace();
  const { mayEdit } = useMemoryChanges();
  const notes = [
    memory.event_at && formats.event(memory.event_at, memory),
    showsProject && memory.project,
    memory.visibility === 'team' && words.team,
    memory.tier === 'short' && memory.type !== 'event' && words.tiers.short,
  ].filter(Boolean);
  return (
    <Group component="li" wrap="nowrap" align="flex-start" gap="xs">
      <Box flex={1} miw={0}>
        <Anchor href={linkTo({ memory: memory.id })} className="row-link stored" fw={400} lineClamp={3}>
          {memory.content}
        </Anchor>
        {notes.length > 0 && <Byline>{notes}</Byline>}
      </Box>
      {memory.type === 'task' && mayEdit(memory) && <Finish task={memory} />}
    </Group>
  );
}

function Finish({ task }: { task: Memory }) {
  const label = useText(TEXT).finish(task.content);
  const { finish, finished } = useText(CHANGE_TEXT);
  const { judge } = useMemoryChanges();
  const { mutate, isPending } = useChange();
  return (
    <ActionIcon
      variant="default"
      size={24}
      aria-label={label}
      title={finish}
      disabled={isPending}
      onClick={() => mutate((kinmem) => judge(kinmem, task, { verdict: 'done' }).then(() => finished))}
    >
      <IconCheck size={14} />
    </ActionIcon>
  );
}
