import { Alert, Anchor, Group, Paper, SimpleGrid, Stack, Text, Timeline } from '@mantine/core';
import type { Memory } from 'kinmem/client';
import type { ReactNode } from 'react';
import { useAnswer, useWholeList } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useFormats } from '../language/formats.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { Panel } from '../parts/overlays.js';
import { Section } from '../parts/page.js';
import { Loaded } from '../parts/states.js';
import { Ago, Byline, Moment, Stored } from '../parts/values.js';
import { AssumedZone } from '../reminders/zone.js';
import { usePlace } from '../shell/place.js';
import { Badges, StatusBadge } from './badges.js';
import { Links } from './links.js';
import { MemoryActions } from './memory-actions.js';
import { Sources } from './sources.js';
import { MEMORY_TEXT } from './text.js';

export function MemoryPanel({ id, onClose }: { id: string; onClose: () => void }) {
  const text = useText(MEMORY_TEXT);
  const { tiers } = useText(VOCABULARY);
  const { isAdmin, mayWriteIn, userId } = useSession();
  const address = { id, user_id: isAdmin ? undefined : userId };
  const history = useWholeList('GET /v1/memories/{id}/history', address);
  return (
    <Panel title={text.memory} onClose={onClose}>
      <Loaded from={useAnswer('GET /v1/memories/{id}', address)}>
        {(memory) => (
          <Stack key={id}>
            <Stack gap="xs">
              <Stored size="lg" fw={500}>
                {memory.content}
              </Stored>
              <Badges memory={memory}>
                <Byline>
                  {memory.user_id}
                  {tiers[memory.tier]}
                  {memory.project}
                </Byline>
              </Badges>
            </Stack>
            {memory.status === 'pending' ? (
              <Alert color="orange">{text.toReview}</Alert>
            ) : (
              mayWriteIn(memory.project) && <MemoryActions memory={memory} />
            )}
            {memory.linked.length > 0 && <Links memory={memory} />}
            <Figures memory={memory} />
            {memory.event_at && <AssumedZone event={memory} />}
            <Section bare title={text.sources}>
              <Sources memory={memory} />
            </Section>
            <Section bare title={text.history}>
              <Loaded from={history}>{(versions) => <History versions={versions} shownId={id} />}</Loaded>
            </Section>
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}

function Figures({ memory }: { memory: Memory }) {
  const text = useText(MEMORY_TEXT);
  const { never } = useText(VOCABULARY);
  const formats = useFormats();
  const figure = (label: string, value: ReactNode, wide = false) => (
    <div style={wide ? { gridColumn: 'span 2' } : undefined}>
      <Text component="dt" size="xs" c="dimmed">
        {label}
      </Text>
      <Text component="dd" size="sm" fw={500}>
        {value}
      </Text>
    </div>
  );
  return (
    <Paper p="sm">
      <SimpleGrid component="dl" cols={{ base: 2, xs: 4 }} spacing="sm" m={0}>
        {figure(text.confidence, formats.percent(memory.confidence))}
        {figure(text.weight, formats.number(memory.weight))}
        {figure(text.said, text.times(memory.seen_count))}
        {figure(text.lastUsed, memory.last_used_at ? <Ago time={memory.last_used_at} /> : never)}
        {memory.event_at && figure(text.happens, formats.event(memory.event_at, memory), true)}
        {memory.recurrence && figure(text.repeats, formats.repeats(memory.recurrence), true)}
        {memory.expires_at && figure(text.expires, formats.dateTime(memory.expires_at), true)}
      </SimpleGrid>
    </Paper>
  );
}

function History({ versions, shownId }: { versions: Memory[]; shownId: string }) {
  const text = useText(MEMORY_TEXT);
  const { linkTo } = usePlace();
  return (
    <Timeline active={0} bulletSize={14} lineWidth={2}>
      {versions.toReversed().map((version) => (
        <Timeline.Item key={version.id}>
          {version.id === shownId ? (
            <Stored fw={500} mt={-4}>
              {version.content}
            </Stored>
          ) : (
            <Anchor href={linkTo({ memory: version.id })} size="sm" display="block" className="stored" mt={-4}>
              {version.content}
            </Anchor>
          )}
          <Group gap={6} mt={4}>
            <StatusBadge memory={version} />
            <Byline>
              <Moment time={version.first_seen_at} />
              {version.sources[0]?.assistant}
              {version.id === shownId && versions.length > 1 && text.shown}
            </Byline>
          </Group>
        </Timeline.Item>
      ))}
    </Timeline>
  );
}
