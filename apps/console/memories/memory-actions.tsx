import { ActionIcon, Button, Group, Menu, Textarea } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import type { Memory } from 'kinmem/client';
import { useState } from 'react';
import { useChange } from '../api/calls.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { ChangeDialog } from '../parts/overlays.js';
import { usePlace } from '../shell/place.js';
import { useMemoryChanges } from './changes.js';
import { DeleteDialog } from './dialogs.js';
import { EditDialog, LONGEST_MEMORY } from './edit-dialog.js';
import { CHANGE_TEXT } from './text.js';

export function MemoryActions({ memory }: { memory: Memory }) {
  const text = useText(CHANGE_TEXT);
  const words = useText(VOCABULARY);
  const { linkTo, close } = usePlace();
  const { mayEdit, edit, judge, withdraw } = useMemoryChanges();
  const { mutate, isPending } = useChange();
  const [dialog, setDialog] = useState<'correct' | 'withdraw' | 'edit' | 'delete'>();

  const team = memory.visibility === 'team';
  const active = memory.status === 'active';
  const judging = (verdict: 'confirm' | 'doubt' | 'wrong' | 'done', done: string) => () =>
    mutate((kinmem) => judge(kinmem, memory, { verdict }).then(() => (team ? text.reported : done)));
  const pinning = () => mutate((kinmem) => edit(kinmem, memory, { pinned: !memory.pinned }));
  const look = { variant: 'default', size: 'xs', disabled: isPending };
  const asked = {
    onClose: () => setDialog(undefined),
    onDone: (current?: Memory) => (current ? location.replace(linkTo({ memory: current.id })) : close()),
  };

  return (
    <Group gap={8}>
      {active && memory.type === 'task' && (
        <Button size="xs" disabled={isPending} onClick={judging('done', text.finished)}>
          {text.finish}
        </Button>
      )}
      {(active || !team) && (
        <Button size="xs" onClick={() => setDialog('correct')}>
          {text.correct}
        </Button>
      )}
      {active && (
        <Button
          {...look}
          onClick={team && mayEdit(memory) ? () => setDialog('withdraw') : judging('wrong', text.rejected)}
        >
          {text.wrong}
        </Button>
      )}
      {!team && (
        <Button {...look} onClick={judging('confirm', text.changed(1))}>
          {active ? text.confirm : text.restore}
        </Button>
      )}
      {mayEdit(memory) && (
        <Menu position="bottom-end" withinPortal={false}>
          <Menu.Target>
            <ActionIcon variant="default" size={30} aria-label={text.more}>
              <IconDots size={16} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={pinning}>{memory.pinned ? text.unpin : text.pin}</Menu.Item>
            <Menu.Item onClick={() => setDialog('edit')}>{text.edit}</Menu.Item>
            {active && <Menu.Item onClick={judging('doubt', text.doubted)}>{text.doubt}</Menu.Item>}
            <Menu.Item c="red" onClick={() => setDialog('delete')}>
              {words.delete}
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      )}
      {dialog === 'correct' && <CorrectionDialog memory={memory} {...asked} />}
      {dialog === 'withdraw' && (
        <ChangeDialog
          title={text.withdrawTitle}
          action={text.wrong}
          danger
          onClose={asked.onClose}
          change={(kinmem) => withdraw(kinmem, memory).then(() => text.withdrawn)}
        >
          {text.withdrawEffect}
        </ChangeDialog>
      )}
      {dialog === 'edit' && <EditDialog memories={[memory]} {...asked} />}
      {dialog === 'delete' && <DeleteDialog memories={[memory]} {...asked} />}
    </Group>
  );
}

function CorrectionDialog({
  memory,
  onClose,
  onDone,
}: {
  memory: Memory;
  onClose: () => void;
  onDone: (current: Memory) => void;
}) {
  const text = useText(CHANGE_TEXT);
  const { mayEdit, edit, judge, propose } = useMemoryChanges();
  const [correction, setCorrection] = useState(memory.content);
  const proposes = !mayEdit(memory);
  // Feedback on a team memory would only send the admin their own correction to review.
  const editsRule = memory.visibility === 'team';
  return (
    <ChangeDialog
      title={text.correct}
      action={text.saveCorrection}
      disabled={correction.trim() === memory.content}
      onClose={onClose}
      change={async (kinmem) => {
        if (proposes) return propose(kinmem, memory, correction);
        onDone(
          await (editsRule
            ? edit(kinmem, memory, { content: correction })
            : judge(kinmem, memory, { verdict: 'wrong', correction })),
        );
        return text.corrected;
      }}
    >
      <Textarea
        label={text.correction}
        description={proposes ? text.proposalHint : text.correctionHint}
        value={correction}
        onChange={(event) => setCorrection(event.target.value)}
        onFocus={(event) => event.target.select()}
        maxLength={LONGEST_MEMORY}
        minRows={2}
        maxRows={10}
        autosize
        required
        data-autofocus
      />
    </ChangeDialog>
  );
}
