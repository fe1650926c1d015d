import { Badge, Group } from '@mantine/core';
import type { Schemas } from 'kinmem/client';
import { useSession } from '../api/session.js';
import { nameOf, useText } from '../language/language.js';
import { Byline, Moment } from '../parts/values.js';
import { TEXT } from './text.js';

const TASK_COLOURS: Record<string, string> = { done: 'teal', blocked: 'red' };

export function SessionFacts({ session }: { session: Schemas['Session'] }) {
  const text = useText(TEXT);
  const task = session.summary?.task_status;
  return (
    <Group gap={6}>
      {task && <Badge color={TASK_COLOURS[task]}>{nameOf(text.tasks, task)}</Badge>}
      <Byline>
        {useSession().userId !== session.user_id && session.user_id}
        {session.project}
        {text.messages(session.message_count)}
        <Moment time={session.created_at} />
      </Byline>
    </Group>
  );
}
