import { Badge, Group } from '@mantine/core';
import { IconPinFilled, IconUsers } from '@tabler/icons-react';
import type { Memory } from 'kinmem/client';
import type { ReactNode } from 'react';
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

export function StatusBadge({ status }: Pick<Memory, 'status'>) {
  return <Badge color={STATUS_COLOURS[status]}>{useText(VOCABULARY).statuses[status]}</Badge>;
}

/** A memory's type, and whatever sets it apart from an ordinary active one. */
export function Badges({ memory, children }: { memory: Memory; children?: ReactNode }) {
  const words = useText(VOCABULARY);
  const text = useText(MEMORY_TEXT);
  return (
    <Group gap={6}>
      <Badge color="gray">{words.types[memory.type]}</Badge>
      {memory.status !== 'active' && <StatusBadge status={memory.status} />}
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
