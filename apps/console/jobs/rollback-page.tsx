import { Autocomplete, Button, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import { HOWEVER_LONG, useAnswer } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useFormats } from '../language/formats.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { asInstant, useDraft } from '../parts/draft.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page, Section } from '../parts/page.js';
import { TEXT as SESSION_TEXT } from '../sessions/text.js';
import { ROLLBACK_TEXT } from './text.js';

export function RollbackPage({ title }: { title: string }) {
  const text = useText(ROLLBACK_TEXT);
  const words = useText(VOCABULARY);
  const { rolledBack } = useText(SESSION_TEXT);
  const { dateTime } = useFormats();
  const { userId: user_id } = useSession();
  const { data: filters } = useAnswer('GET /v1/filters', { user_id });
  const { values, bound, typed } = useDraft({ assistant: '', since: '', until: '' });
  const { assistant, since, until } = values;
  const [asking, setAsking] = useState(false);
  return (
    <Page title={title} about={text.about}>
      <Section title={text.title} about={text.how}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            setAsking(true);
          }}
        >
          <SimpleGrid cols={{ base: 1, md: 3 }}>
            <Autocomplete
              label={words.assistant}
              data={filters?.assistants}
              limit={20}
              required
              {...bound('assistant')}
            />
            <TextInput
              type="datetime-local"
              label={text.since}
              description={text.sinceHint}
              required
              {...typed('since')}
            />
            <TextInput
              type="datetime-local"
              label={text.until}
              description={text.untilHint}
              min={since}
              {...typed('until')}
            />
          </SimpleGrid>
          <Button type="submit" color="red" mt="md">
            {text.submit}
          </Button>
        </form>
      </Section>
      {asking && (
        <ChangeDialog
          title={text.ask(assistant)}
          action={text.submit}
          danger
          safeword={assistant}
          onClose={() => setAsking(false)}
          change={async (kinmem) =>
            rolledBack(
              await kinmem.call(
                'POST /v1/rollbacks',
                {
                  user_id,
                  assistant,
                  since: asInstant(since)!,
                  until: asInstant(until),
                },
                HOWEVER_LONG,
              ),
            )
          }
        >
          {text.effect(assistant, user_id, dateTime(since), until ? dateTime(until) : text.now)}
        </ChangeDialog>
      )}
    </Page>
  );
}
