import { List } from '@mantine/core';
import type { Memory } from 'kinmem/client';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Stored } from '../parts/values.js';
import { useMemoryChanges } from './changes.js';
import { DeletionPreview } from './deletion-preview.js';
import { CHANGE_TEXT } from './text.js';

const NAMED_IN_FULL = 5;

interface Props {
  memories: Memory[];
  onClose: () => void;
  /** Gets the version that holds afterwards, if there is one. */
  onDone: (current?: Memory) => void;
}

export function DeleteDialog({ memories, onClose, onDone }: Props) {
  const text = useText(CHANGE_TEXT);
  const { each, forget } = useMemoryChanges();
  return (
    <ChangeDialog
      title={text.deleteTitle(memories.length)}
      action={useText(VOCABULARY).delete}
      danger
      onClose={onClose}
      change={async (kinmem) => {
        await each(memories, (memory) => forget(kinmem, memory));
        onDone();
        return text.deleted(memories.length);
      }}
    >
      <List size="sm" spacing={4}>
        {memories.slice(0, NAMED_IN_FULL).map(({ id, content }) => (
          <List.Item key={id}>
            <Stored fw={500} lineClamp={3}>
              {content}
            </Stored>
          </List.Item>
        ))}
        {memories.length > NAMED_IN_FULL && <List.Item>{text.andMore(memories.length - NAMED_IN_FULL)}</List.Item>}
      </List>
      {memories.length === 1 && <DeletionPreview memory={memories[0]!} />}
      {text.deleteEffect}
    </ChangeDialog>
  );
}
