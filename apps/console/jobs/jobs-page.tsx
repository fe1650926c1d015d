import { Anchor, Badge, Button } from '@mantine/core';
import { IconCircleCheck, IconMoonStars } from '@tabler/icons-react';
import type { Fields, Schemas } from 'kinmem/client';
import { useState } from 'react';
import { useChange, usePages } from '../api/calls.js';
import { nameOf, useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { Paged, Records, RowButton } from '../parts/lists.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page, Section } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { Ago, Moment, Stored } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { JOBS_TEXT } from './text.js';

const RUN_WAIT_MS = 10_000;
const RUNS_SHOWN = 10;

export function JobsPage({ title }: { title: string }) {
  return (
    <Page title={title} about={useText(JOBS_TEXT).about}>
      <Failures />
      <Maintenance />
    </Page>
  );
}

function Failures() {
  const text = useText(JOBS_TEXT);
  const words = useText(VOCABULARY);
  const { linkTo } = usePlace();
  const { mutate } = useChange();
  const pages = usePages('GET /v1/failures', {});
  const replay = (which: Fields<'POST /v1/failures/replay'>) =>
    mutate(async (kinmem) => text.replayed((await kinmem.call('POST /v1/failures/replay', which)).messages));
  const any = Boolean(pages.data?.length);
  return (
    <Section
      bare
      title={text.failures}
      about={any ? text.failuresAbout : undefined}
      actions={any && <Button onClick={() => replay({})}>{text.replayAll}</Button>}
    >
      <Paged pages={pages} empty={<Empty icon={IconCircleCheck} title={text.noFailures} next={text.noFailuresNext} />}>
        {(failures) => (
          <Records
            rows={failures}
            columns={{
              [text.reason]: ({ reason }) => <Stored fw={500}>{nameOf(text.reasons, reason)}</Stored>,
              [words.user]: ({ user_id }) => user_id,
              [words.session]: ({ user_id, session_id }) => (
                <Anchor href={linkTo({ session: session_id, user: user_id })} inherit>
                  {session_id}
                </Anchor>
              ),
              [words.assistant]: ({ assistant }) => assistant,
              [text.received]: ({ received_at }) => <Ago time={received_at} />,
            }}
            actions={({ user_id, session_id }) => (
              <RowButton onClick={() => replay({ user_id, session_id })}>{text.replay}</RowButton>
            )}
          />
        )}
      </Paged>
    </Section>
  );
}

function Maintenance() {
  const text = useText(JOBS_TEXT);
  const pages = usePages('GET /v1/maintenance', { limit: RUNS_SHOWN });
  const [asking, setAsking] = useState(false);
  const counts = asOptions(text.counts).map(
    ({ value, label }) => [label, (run: Schemas['MaintenanceRun']) => run[value]] as const,
  );
  return (
    <Section
      bare
      title={text.maintenance}
      about={text.maintenanceAbout}
      actions={
        <Button variant="default" onClick={() => setAsking(true)}>
          {text.run}
        </Button>
      }
    >
      <Paged pages={pages} empty={<Empty icon={IconMoonStars} title={text.noRuns} next={text.noRunsNext} />}>
        {(runs) => (
          <Records
            rows={runs}
            columns={{
              [text.started]: ({ requested_at, finished_at, night }) => (
                <>
                  <Moment time={requested_at} />
                  <Badge color={finished_at ? 'gray' : 'orange'} ml="xs">
                    {finished_at ? (night ? text.nightly : text.onRequest) : text.running}
                  </Badge>
                </>
              ),
              ...Object.fromEntries(counts),
            }}
          />
        )}
      </Paged>
      {asking && (
        <ChangeDialog
          title={text.maintenance}
          action={text.run}
          onClose={() => setAsking(false)}
          change={async (kinmem) =>
            (await kinmem.call('POST /v1/maintenance', { wait_ms: RUN_WAIT_MS })).finished_at
              ? text.finished
              : text.goesOn
          }
        >
          {text.runEffect}
        </ChangeDialog>
      )}
    </Section>
  );
}
