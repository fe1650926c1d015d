import { Button, Checkbox, Group, NativeSelect, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useChange } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { LONGEST_MEMORY } from '../memories/edit-dialog.js';
import { TEXT } from './text.js';

export function AddMemory() {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { me, userId: user_id } = useSession();
  const { mutate, isPending } = useChange();
  const [content, setContent] = useState('');
  const [isTask, setIsTask] = useState(false);
  // A key that is kept to some projects writes only to those.
  const [project, setProject] = useState(me.projects?.[0]);
  const add = () =>
    mutate(async (kinmem) => {
      const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const memory = await kinmem.remember({ user_id, content, project, timezone, type: isTask ? 'task' : undefined });
      setContent('');
      return memory.seen_count > 1 ? text.addedAs(memory.content) : text.added;
    });
  return (
    <Group
      component="form"
      gap="sm"
      onSubmit={(event) => {
        event.preventDefault();
        add();
      }}
    >
      <TextInput
        aria-label={text.adding}
        placeholder={text.example}
        value={content}
        onChange={({ target }) => setContent(target.value)}
        maxLength={LONGEST_MEMORY}
        readOnly={isPending}
        flex="1 1 260px"
      />
      {me.projects && (
        <NativeSelect
          aria-label={words.project}
          data={me.projects}
          value={project}
          onChange={({ target }) => setProject(target.value)}
        />
      )}
      <Checkbox label={words.types.task} checked={isTask} onChange={({ target }) => setIsTask(target.checked)} />
      <Button type="submit" disabled={isPending || !content.trim()}>
        {text.add}
      </Button>
    </Group>
  );
}
