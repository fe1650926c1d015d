import { ActionBar, Anchor, Button, Checkbox, Group, Paper, Stack, Text } from '@mantine/core';
import type { Kinmem, Memory } from 'kinmem/client';
import { memo, useState } from 'react';
import { useChange } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { Ago, Byline } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { Badges } from './badges.js';
import { useMemoryChanges } from './changes.js';
import { DeleteDialog } from './dialogs.js';
import { EditDialog } from './edit-dialog.js';
import { CHANGE_TEXT, LIST_TEXT } from './text.js';

/** Memoised, like its lines, so that typing a search or ticking a box does not draw the whole page again. */
export const MemoryList = memo(function MemoryList({ memories }: { memories: Memory[] }) {
  const text = useText(LIST_TEXT);
  const { mayWrite } = useSession();
  const { mayEdit } = useMemoryChanges();
  const [ticked, setTicked] = useState<string[]>([]);
  const selectable = memories.filter(mayEdit);
  // Only what is on screen counts as selected, so an action never reaches a row that a filter has hidden.
  const selected = selectable.filter(({ id }) => ticked.includes(id));
  const all = selected.length > 0 && selected.length === selectable.length;

  return (
    <Paper className="rows">
      {mayWrite && (
        <Group justify="space-between" py="xs">
          <Checkbox
            size="xs"
            label={text.selectPage}
            checked={all}
            indeterminate={selected.length > 0 && !all}
            disabled={!selectable.length}
            onChange={() => setTicked(all ? [] : selectable.map(({ id }) => id))}
          />
          <Byline>{text.newestFirst}</Byline>
        </Group>
      )}
      {memories.map((memory) => (
        <Group key={memory.id} wrap="nowrap" align="flex-start" gap="sm">
          {mayWrite && (
            <Checkbox
              size="xs"
              mt={3}
              aria-label={text.select(memory.content)}
              style={mayEdit(memory) ? undefined : { visibility: 'hidden' }}
              checked={selected.includes(memory)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, memory.id] : ticked.filter((id) => id !== memory.id))
              }
            />
          )}
          <MemoryLine memory={memory} />
        </Group>
      ))}
      {selected.length > 0 && <BulkActions memories={selected} onDone={() => setTicked([])} />}
    </Paper>
  );
});

export const MemoryLine = memo(function MemoryLine({ memory }: { memory: Memory }) {
  const { tiers } = useText(VOCABULARY);
  const { userId } = useSession();
  return (
    <Stack gap={6} flex={1}>
      <Anchor href={usePlace().linkTo({ memory: memory.id })} className="row-link stored" lineClamp={3}>
        {memory.content}
      </Anchor>
      <Badges memory={memory}>
        <Byline>
          {userId === undefined && memory.user_id}
          {tiers[memory.tier]}
          {memory.project}
          {memory.sources.at(-1)?.assistant}
          <Ago time={memory.last_seen_at} />
        </Byline>
      </Badges>
    </Stack>
  );
});

function BulkActions({ memories, onDone }: { memories: Memory[]; onDone: () => void }) {
  const text = { ...useText(LIST_TEXT), ...useText(CHANGE_TEXT) };
  const words = useText(VOCABULARY);
  const { each, edit, judge } = useMemoryChanges();
  const { mutate, isPending } = useChange();
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const pinned = !memories.every((memory) => memory.pinned);
  // Confirming any other would bring it back into force, or, for the team's, do nothing.
  const confirmable = memories.filter(({ status, visibility }) => status === 'active' && visibility === 'private');
  const applying = (rows: Memory[], change: (kinmem: Kinmem, memory: Memory) => Promise<unknown>) => () =>
    mutate(async (kinmem) => {
      await each(rows, (memory) => change(kinmem, memory));
      onDone();
      return text.changed(rows.length);
    });
  const look = { variant: 'default', size: 'xs', px: 10, disabled: isPending };
  const asked = { memories, onDone, onClose: () => setDialog(undefined) };

  return (
    <>
      <ActionBar
        opened
        onClose={onDone}
        aria-label={words.actions}
        aria-busy={isPending}
        maw="calc(100vw - 24px)"
        style={{ flexWrap: 'wrap', gap: 6 }}
      >
        <Text size="sm" fw={500} px={4} w={{ base: '100%', xs: 'auto' }}>
          {text.selected(memories.length)}
        </Text>
        <Button
          {...look}
          disabled={isPending || !confirmable.length}
          onClick={applying(confirmable, (kinmem, memory) => judge(kinmem, memory, { verdict: 'confirm' }))}
        >
          {text.confirm}
        </Button>
        <Button {...look} onClick={applying(memories, (kinmem, memory) => edit(kinmem, memory, { pinned }))}>
          {pinned ? text.pin : text.unpin}
        </Button>
        <Button {...look} onClick={() => setDialog('edit')}>
          {text.edit}
        </Button>
        <Button {...look} c="red" onClick={() => setDialog('delete')}>
          {words.delete}
        </Button>
        <ActionBar.CloseButton aria-label={text.deselect} />
      </ActionBar>
      {dialog === 'edit' && <EditDialog {...asked} />}
      {dialog === 'delete' && <DeleteDialog {...asked} />}
    </>
  );
}
