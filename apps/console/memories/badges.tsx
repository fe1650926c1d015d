import { Badge, Group } from '@mantine/core';
import { IconPinFilled, IconUsers } from '@tabler/icons-react';
import type { Memory } from 'kinmem/client';
import type { ReactNode } from 'react';
import { useAnswer } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { MEMORY_TEXT } from './text.js';

/** The confidence that a doubt leaves. */
const DOUBTED = 0.3;

const STATUS_COLOURS: Record<Memory['status'], string> = {
  active: 'teal',
  pending: 'orange',
  dormant: 'gray',
  superseded: 'gray',
  expired: 'gray',
  rejected: 'red',
};

/** A task that is marked done expires, and one that is said to be done is superseded. So is one that is edited or given a time. */
function useIsDone({ type, status, content, superseded_by }: Memory): boolean {
  const { isAdmin, userId } = useSession();
  const isReplacedTask = type === 'task' && status === 'superseded';
  const address = { id: superseded_by ?? '', user_id: isAdmin ? undefined : userId };
  const { data: next } = useAnswer('GET /v1/memories/{id}', address, { enabled: isReplacedTask });
  if (!isReplacedTask) return type === 'task' && status === 'expired';
  return next !== undefined && next.type !== 'task' && !next.event_at && next.content !== content;
}

export function StatusBadge({ memory }: { memory: Memory }) {
  const { statuses, done } = useText(VOCABULARY);
  return <Badge color={STATUS_COLOURS[memory.status]}>{useIsDone(memory) ? done : statuses[memory.status]}</Badge>;
}

/** A memory's type, and whatever sets it apart from an ordinary active one. */
export function Badges({ memory, children }: { memory: Memory; children?: ReactNode }) {
  const words = useText(VOCABULARY);
  const text = useText(MEMORY_TEXT);
  return (
    <Group gap={6}>
      <Badge color="gray">{words.types[memory.type]}</Badge>
      {memory.status !== 'active' && <StatusBadge memory={memory} />}
      {memory.status === 'active' && memory.confidence <= DOUBTED && <Badge color="orange">{text.doubted}</Badge>}
      {memory.linked.length > 0 && <Badge color="orange">{text.linked}</Badge>}
      {memory.visibility === 'team' && (
        <Badge color="teal" leftSection={<IconUsers size={12} />}>
          {words.team}
        </Badge>
      )}
      {memory.pinned && <Badge leftSection={<IconPinFilled size={12} />}>{text.pinned}</Badge>}
      {children}
    </Group>
  );
}
