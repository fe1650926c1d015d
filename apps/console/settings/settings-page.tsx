import { ActionBar, Button, SimpleGrid, Stack, Text } from '@mantine/core';
import { useId, useState } from 'react';
import { type Change, useAnswer, useChange } from '../api/calls.js';
import { useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { useDraft } from '../parts/draft.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page, Section } from '../parts/page.js';
import { Loaded } from '../parts/states.js';
import { GROUP_OF, type Settings, shortensRetention } from './fields.js';
import { SettingInput } from './setting-input.js';
import { TEXT } from './text.js';

const NAMES = Object.keys(GROUP_OF) as (keyof Settings)[];

export function SettingsPage({ title }: { title: string }) {
  const [discarded, setDiscarded] = useState(0);
  return (
    <Page title={title} about={useText(TEXT).about}>
      <Loaded from={useAnswer('GET /v1/settings', {})}>
        {(saved) => (
          <SettingsForm
            key={JSON.stringify([saved, discarded])}
            saved={saved}
            onDiscard={() => setDiscarded(discarded + 1)}
          />
        )}
      </Loaded>
    </Page>
  );
}

function SettingsForm({ saved, onDiscard }: { saved: Settings; onDiscard: () => void }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const form = useId();
  const { mutate, isPending } = useChange();
  const { values, set } = useDraft(saved);
  const [asking, setAsking] = useState(false);
  // Only what differs is sent, so the rest go on following the defaults.
  const changed = NAMES.filter((name) => JSON.stringify(values[name]) !== JSON.stringify(saved[name]));
  const changes: Partial<Settings> = Object.fromEntries(changed.map((name) => [name, values[name]]));
  const save: Change = (kinmem) => kinmem.call('PATCH /v1/settings', changes).then(() => text.saved);

  return (
    <form
      id={form}
      onSubmit={(event) => {
        event.preventDefault();
        if (shortensRetention(saved, values)) setAsking(true);
        else if (changed.length) mutate(save);
      }}
    >
      <Stack>
        {asOptions(text.groups).map(({ value: group, label }) => (
          <Section key={group} title={label}>
            <SimpleGrid cols={{ base: 1, xs: 2, lg: 3 }}>
              {NAMES.filter((name) => GROUP_OF[name] === group).map((name) => (
                <SettingInput key={name} name={name} values={values} set={set} />
              ))}
            </SimpleGrid>
          </Section>
        ))}
      </Stack>
      <ActionBar opened={changed.length > 0} aria-label={text.unsaved}>
        <Text size="sm" fw={500} px={4}>
          {text.unsaved}
        </Text>
        <Button variant="default" size="xs" onClick={onDiscard}>
          {text.discard}
        </Button>
        <Button type="submit" form={form} size="xs" loading={isPending}>
          {words.save}
        </Button>
      </ActionBar>
      {asking && (
        <ChangeDialog
          title={text.retentionTitle}
          action={words.save}
          danger
          change={save}
          onClose={() => setAsking(false)}
        >
          {text.retentionEffect(values.message_retention_days!)}
        </ChangeDialog>
      )}
    </form>
  );
}
