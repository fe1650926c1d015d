import { Button, DataList, Group, Paper, Stack, Text } from '@mantine/core';
import type { Schemas } from 'kinmem/client';
import { useState } from 'react';
import { HOWEVER_LONG, useAnswer, usePages } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { MemoryLine } from '../memories/memory-list.js';
import { Paged } from '../parts/lists.js';
import { ChangeDialog, Panel } from '../parts/overlays.js';
import { Section } from '../parts/page.js';
import { Loaded } from '../parts/states.js';
import { Stored } from '../parts/values.js';
import { Conversation } from './conversation.js';
import { SessionFacts } from './session-facts.js';
import { TEXT } from './text.js';

const note = (sentence: string) => (
  <Text size="sm" c="dimmed">
    {sentence}
  </Text>
);

export function SessionPanel({ id, userId: user_id, onClose }: { id: string; userId: string; onClose: () => void }) {
  const text = useText(TEXT);
  const { mayWriteIn } = useSession();
  const messages = usePages('GET /v1/sessions/{id}/messages', { id, user_id });
  const memories = usePages('GET /v1/memories', { session_id: id, user_id, status: 'all', visibility: 'private' });
  const [asking, setAsking] = useState(false);
  return (
    <Panel title={useText(VOCABULARY).session} onClose={onClose}>
      <Loaded from={useAnswer('GET /v1/sessions/{id}', { id, user_id })}>
        {(session) => (
          <Stack>
            <Group justify="space-between" align="flex-start">
              <Stack gap={6}>
                <Stored size="lg" fw={500}>
                  {id}
                </Stored>
                <SessionFacts session={session} />
              </Stack>
              {mayWriteIn(session.project) && (
                <Button variant="default" size="xs" c="red" onClick={() => setAsking(true)}>
                  {text.rollBack}
                </Button>
              )}
            </Group>
            <Section bare title={text.summary}>
              {session.summary ? <Summary summary={session.summary} /> : note(text.noSummary)}
            </Section>
            <Section bare title={text.memories}>
              <Paged pages={memories} empty={note(text.noMemories)}>
                {(rows) => (
                  <Paper className="rows">
                    {rows.map((memory) => (
                      <MemoryLine key={memory.id} memory={memory} />
                    ))}
                  </Paper>
                )}
              </Paged>
            </Section>
            <Section bare title={text.conversation}>
              <Paged pages={messages} empty={note(text.noMessages)}>
                {(rows) => <Conversation messages={rows} />}
              </Paged>
            </Section>
            {asking && (
              <ChangeDialog
                title={text.rollBackTitle}
                action={text.rollBackAction}
                danger
                onClose={() => setAsking(false)}
                change={async (kinmem) => {
                  const removed = await kinmem.call('DELETE /v1/sessions/{id}', { id, user_id }, HOWEVER_LONG);
                  onClose();
                  return text.rolledBack(removed);
                }}
              >
                {text.rollBackEffect(session.message_count)}
              </ChangeDialog>
            )}
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}

function Summary({ summary }: { summary: NonNullable<Schemas['Session']['summary']> }) {
  const { parts } = useText(TEXT);
  const written = { ...summary, follow_up: summary.follow_up.join('\n') };
  return (
    <DataList labelWidth={88}>
      {(Object.keys(parts) as (keyof typeof parts)[])
        .filter((part) => written[part])
        .map((part) => (
          <DataList.Item key={part}>
            <DataList.ItemLabel>{parts[part]}</DataList.ItemLabel>
            <DataList.ItemValue className="stored">{written[part]}</DataList.ItemValue>
          </DataList.Item>
        ))}
    </DataList>
  );
}
