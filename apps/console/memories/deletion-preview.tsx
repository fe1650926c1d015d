import { List, ScrollArea, Stack, Text } from '@mantine/core';
import type { Memory } from 'kinmem/client';
import { useAnswer } from '../api/calls.js';
import { catalogue, useText } from '../language/language.js';
import { Loaded } from '../parts/states.js';
import { Stored } from '../parts/values.js';
import { useMemoryChanges } from './changes.js';

const TEXT = catalogue(
  {
    versions: 'These versions go with it',
    passages: 'These words go from conversations, summaries and notes',
    more: 'There are more than are shown here.',
    none: 'No stored conversation states or echoes it.',
    others: 'These memories mention the same thing, and stay',
  },
  {
    versions: '以下版本将一并删除',
    passages: '以下内容将从对话、摘要和工作记忆中抹去',
    more: '还有更多，未全部列出。',
    none: '已保存的对话中没有提到这件事。',
    others: '以下记忆也提到了相同内容，将会保留',
  },
);

export function DeletionPreview({ memory }: { memory: Memory }) {
  const text = useText(TEXT);
  const preview = useAnswer('GET /v1/memories/{id}/deletion', useMemoryChanges().address(memory));
  return (
    <Loaded from={preview}>
      {({ memories, passages, more_passages, other_memories }) => (
        <>
          <Section
            title={text.versions}
            lines={memories.flatMap(({ id, content }) => (id === memory.id ? [] : content))}
          />
          <Section title={text.passages} lines={passages.map((passage) => passage.text)} />
          {more_passages && <Text size="sm">{text.more}</Text>}
          {!passages.length && memory.visibility === 'private' && <Text size="sm">{text.none}</Text>}
          <Section title={text.others} lines={other_memories.map(({ content }) => content)} />
        </>
      )}
    </Loaded>
  );
}

function Section({ title, lines }: { title: string; lines: string[] }) {
  if (!lines.length) return null;
  return (
    <Stack gap={4}>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <ScrollArea.Autosize mah={180} type="auto" viewportProps={{ tabIndex: 0, role: 'group', 'aria-label': title }}>
        <List size="sm" spacing={4}>
          {[...new Set(lines)].map((line) => (
            <List.Item key={line}>
              <Stored lineClamp={3}>{line}</Stored>
            </List.Item>
          ))}
        </List>
      </ScrollArea.Autosize>
    </Stack>
  );
}
