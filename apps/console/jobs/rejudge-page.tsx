import { Anchor, Button, Group, Progress, Stack, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { Schemas } from 'kinmem/client';
import { useState } from 'react';
import { useAnswer, useChange, usePages } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { Paged, Records } from '../parts/lists.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page, Section } from '../parts/page.js';
import { Empty, Loaded } from '../parts/states.js';
import { Moment } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { REJUDGE_TEXT } from './text.js';

type Run = Schemas['Rejudging'];

const POLL_MS = 1000;

export function RejudgePage({ title }: { title: string }) {
  const text = useText(REJUDGE_TEXT);
  const { userId: user_id } = useSession();
  const { mutate, isPending } = useChange();
  const [isRunning, setRunning] = useState(false);
  const latest = useAnswer('GET /v1/rejudging', {}, { refetchInterval: isRunning && POLL_MS });
  const run = latest.data?.run;
  if (isRunning !== (run?.finished_at === null)) setRunning(!isRunning);
  return (
    <Page title={title} about={text.about}>
      <Section title={text.title} about={text.how}>
        <Button
          loading={isPending}
          disabled={isRunning}
          onClick={() => mutate((kinmem) => kinmem.call('POST /v1/rejudging', { user_id, preview: true }))}
        >
          {text.preview(user_id)}
        </Button>
      </Section>
      <Loaded from={latest}>{() => run && <Latest run={run} />}</Loaded>
      {run?.finished_at && <Dormant preview={run.preview} />}
    </Page>
  );
}

function Latest({ run }: { run: Run }) {
  const text = useText(REJUDGE_TEXT);
  const { mutate } = useChange();
  const [asking, setAsking] = useState(false);
  const { preview, user_id, judged, messages, finished_at } = run;
  const mayApply = preview && finished_at && run.dormant + run.added > 0;
  return (
    <Section title={text.latest(preview, user_id)}>
      <Stack gap="xs">
        <Progress value={messages ? (100 * judged) / messages : 100} aria-label={text.progress(judged, messages)} />
        <Text component="output" size="sm">
          {text.progress(judged, messages)} {text.found(run)}
        </Text>
        <Group justify="space-between">
          <Text size="sm" c="dimmed">
            <Moment time={run.requested_at} />
          </Text>
          {mayApply && <Button onClick={() => setAsking(true)}>{text.apply}</Button>}
          {!finished_at && (
            <Button variant="default" onClick={() => mutate((kinmem) => kinmem.call('DELETE /v1/rejudging'))}>
              {text.stop}
            </Button>
          )}
        </Group>
      </Stack>
      {asking && (
        <ChangeDialog
          title={text.ask(user_id)}
          action={text.apply}
          onClose={() => setAsking(false)}
          change={(kinmem) => kinmem.call('POST /v1/rejudging', { user_id: user_id ?? undefined, preview: false })}
        >
          {text.effect}
        </ChangeDialog>
      )}
    </Section>
  );
}

function Dormant({ preview }: Pick<Run, 'preview'>) {
  const text = useText(REJUDGE_TEXT);
  const words = useText(VOCABULARY);
  const { linkTo } = usePlace();
  const pages = usePages('GET /v1/rejudging/dormant', {});
  return (
    <Section bare title={preview ? text.wouldRest : text.rested} about={preview ? text.spare : text.wake}>
      <Paged pages={pages} empty={<Empty icon={IconCircleCheck} title={text.none} next={text.noneNext} />}>
        {(memories) => (
          <Records
            rows={memories}
            columns={{
              [text.memory]: ({ id, content }) => (
                <Anchor href={linkTo({ memory: id })} inherit className="stored">
                  {content}
                </Anchor>
              ),
              [words.user]: ({ user_id }) => user_id,
              [words.project]: ({ project }) => project,
            }}
          />
        )}
      </Paged>
    </Section>
  );
}
