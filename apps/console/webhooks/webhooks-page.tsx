import { Badge, Button, Checkbox, Group, Stack, TextInput } from '@mantine/core';
import { IconWebhook } from '@tabler/icons-react';
import type { Schemas } from 'kinmem/client';
import { useState } from 'react';
import { usePages } from '../api/calls.js';
import { nameOf, useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { useDraft } from '../parts/draft.js';
import { Paged, Records, RowButton } from '../parts/lists.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { Ago, SecretDialog, Stored } from '../parts/values.js';
import { DeliveriesPanel } from './deliveries-panel.js';
import { type EventType, TEXT } from './text.js';

export function WebhooksPage({ title }: { title: string }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const pages = usePages('GET /v1/webhooks', {});
  const [adding, setAdding] = useState(false);
  const [secret, setSecret] = useState<string>();
  const [inspected, setInspected] = useState<Schemas['Webhook']>();
  const [deleting, setDeleting] = useState<Schemas['Webhook']>();
  return (
    <Page title={title} about={text.about} actions={<Button onClick={() => setAdding(true)}>{text.add}</Button>}>
      <Paged pages={pages} empty={<Empty icon={IconWebhook} title={text.none} next={text.noneNext} />}>
        {(webhooks) => (
          <Records
            rows={webhooks}
            columns={{
              [text.url]: ({ url }) => <Stored fw={500}>{url}</Stored>,
              [text.events]: ({ events }) => (
                <Group gap={4}>
                  {events.map((event) => (
                    <Badge key={event} color="gray">
                      {nameOf(text.eventNames, event)}
                    </Badge>
                  ))}
                </Group>
              ),
              [words.created]: ({ created_at }) => <Ago time={created_at} />,
            }}
            actions={(webhook) => (
              <>
                <RowButton onClick={() => setInspected(webhook)}>{text.deliveries}</RowButton>
                <RowButton danger onClick={() => setDeleting(webhook)}>
                  {words.delete}
                </RowButton>
              </>
            )}
          />
        )}
      </Paged>
      {adding && <NewWebhookDialog onCreated={setSecret} onClose={() => setAdding(false)} />}
      {secret && <SecretDialog title={text.secret} secret={secret} onClose={() => setSecret(undefined)} />}
      {inspected && <DeliveriesPanel webhook={inspected} onClose={() => setInspected(undefined)} />}
      {deleting && (
        <ChangeDialog
          title={text.deleteTitle}
          action={words.delete}
          danger
          onClose={() => setDeleting(undefined)}
          change={(kinmem) => kinmem.call('DELETE /v1/webhooks/{id}', { id: deleting.id }).then(() => text.deleted)}
        >
          <Stored fw={500}>{deleting.url}</Stored>
          {text.deleteEffect}
        </ChangeDialog>
      )}
    </Page>
  );
}

function NewWebhookDialog({ onCreated, onClose }: { onCreated: (secret: string) => void; onClose: () => void }) {
  const text = useText(TEXT);
  const { values, bound, typed } = useDraft({ url: '', events: ['reminder.due'] as EventType[] });
  return (
    <ChangeDialog
      title={text.add}
      action={text.submit}
      onClose={onClose}
      change={async (kinmem) => onCreated((await kinmem.call('POST /v1/webhooks', values)).secret)}
    >
      <TextInput
        type="url"
        label={text.url}
        description={text.urlHint}
        placeholder="https://"
        required
        data-autofocus
        {...typed('url')}
      />
      <Checkbox.Group label={text.events} {...bound('events')}>
        <Stack gap="xs" mt="xs">
          {asOptions(text.eventNames).map((event) => (
            <Checkbox key={event.value} {...event} />
          ))}
        </Stack>
      </Checkbox.Group>
    </ChangeDialog>
  );
}
