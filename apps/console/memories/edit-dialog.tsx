import { NativeSelect, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import type { Memory } from 'kinmem/client';
import { useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { useDraft } from '../parts/draft.js';
import { ChangeDialog } from '../parts/overlays.js';
import { ZoneInput } from '../reminders/zone.js';
import { type Edit, useMemoryChanges } from './changes.js';
import { eventFieldsOf, timeEdit } from './event-fields.js';
import { CHANGE_TEXT } from './text.js';

export const LONGEST_MEMORY = 4000;

interface Props {
  memories: Memory[];
  onClose: () => void;
  /** Gets the version that holds afterwards, if there is one. */
  onDone: (current?: Memory) => void;
}

/** The wording and an event's time can be edited for one memory; the type and the project, for many. */
export function EditDialog({ memories, onClose, onDone }: Props) {
  const text = useText(CHANGE_TEXT);
  const words = useText(VOCABULARY);
  const changes = useMemoryChanges();
  const only = memories.length === 1 ? memories[0] : undefined;
  const { values, typed } = useDraft({
    content: only?.content,
    type: only?.type ?? ('' as const),
    move: (only ? (only.project ? 'to' : 'none') : '') as '' | 'none' | 'to',
    project: only?.project ?? '',
  });
  const when = useDraft(only ? eventFieldsOf(only) : { date: '', time: '', timezone: '' });
  const isEvent = only && values.type === 'event';
  const edit: Edit = {
    ...(isEvent && timeEdit(only, when.values)),
    content: values.content,
    type: values.type || undefined,
    project: { '': undefined, none: null, to: values.project }[values.move],
  };
  const unchanged = only ? [] : [{ value: '', label: text.unchanged }];
  return (
    <ChangeDialog
      title={text.editTitle(memories.length)}
      action={words.save}
      onClose={onClose}
      change={async (kinmem) => {
        let current: Memory | undefined;
        await changes.each(memories, async (memory) => (current = await changes.edit(kinmem, memory, edit)));
        onDone(current);
        return text.changed(memories.length);
      }}
    >
      {only && (
        <Textarea
          label={text.content}
          autosize
          maxRows={10}
          maxLength={LONGEST_MEMORY}
          required
          data-autofocus
          {...typed('content')}
        />
      )}
      <NativeSelect label={words.type} data={[...unchanged, ...asOptions(words.types)]} {...typed('type')} />
      {isEvent && (
        <>
          <SimpleGrid cols={2}>
            <TextInput type="date" label={text.date} required={Boolean(when.values.time)} {...when.typed('date')} />
            <TextInput type="time" label={text.time} {...when.typed('time')} />
          </SimpleGrid>
          <ZoneInput required {...when.bound('timezone')} />
        </>
      )}
      <NativeSelect
        label={words.project}
        data={[...unchanged, ...asOptions({ none: text.noProject, to: text.moveTo })]}
        {...typed('move')}
      />
      {values.move === 'to' && <TextInput label={words.name} required {...typed('project')} />}
      <Text size="xs" c="dimmed">
        {text.editHint}
      </Text>
    </ChangeDialog>
  );
}
