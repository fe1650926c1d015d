import { Badge, Button, Code, Group, Text } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import type { Schemas } from 'kinmem/client';
import { useState } from 'react';
import { usePages } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { nameOf, useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { Paged, Records, RowButton } from '../parts/lists.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { Ago, SecretDialog } from '../parts/values.js';
import { NewKeyDialog } from './new-key-dialog.js';
import { TEXT } from './text.js';

export function KeysPage({ title }: { title: string }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { me } = useSession();
  const pages = usePages('GET /v1/keys', {});
  const [creating, setCreating] = useState(false);
  const [secret, setSecret] = useState<string>();
  const [revoking, setRevoking] = useState<Schemas['Key']>();
  const [openedAt] = useState(Date.now);
  const expiry = (time: string) =>
    Date.parse(time) < openedAt ? <Badge color="red">{text.expired}</Badge> : <Ago time={time} />;

  return (
    <Page title={title} about={text.about} actions={<Button onClick={() => setCreating(true)}>{text.create}</Button>}>
      <Paged pages={pages} empty={<Empty icon={IconKey} title={text.none} next={text.noneNext} />}>
        {(keys) => (
          <Records
            rows={keys}
            columns={{
              [words.name]: ({ name, hint }) => (
                <Group gap="xs">
                  <Text size="sm" fw={500}>
                    {name}
                  </Text>
                  <Code>…{hint}</Code>
                </Group>
              ),
              [text.role]: ({ role }) => (
                <Badge color={role === 'admin' ? undefined : 'gray'}>{nameOf(words.roles, role)}</Badge>
              ),
              [text.reach]: ({ user_id, projects, team }) =>
                [user_id ?? text.allUsers, ...(projects ?? []), ...(team ? [text.teamMemory] : [])].join(' · '),
              [words.created]: ({ created_at }) => <Ago time={created_at} />,
              [text.expires]: ({ expires_at }) => (expires_at ? expiry(expires_at) : text.never),
            }}
            actions={(key) => (
              <RowButton danger onClick={() => setRevoking(key)}>
                {text.revoke}
              </RowButton>
            )}
          />
        )}
      </Paged>
      {creating && <NewKeyDialog onCreated={setSecret} onClose={() => setCreating(false)} />}
      {secret && <SecretDialog title={text.created} secret={secret} onClose={() => setSecret(undefined)} />}
      {revoking && (
        <ChangeDialog
          title={text.revokeTitle(revoking.name)}
          action={text.revoke}
          danger
          onClose={() => setRevoking(undefined)}
          change={(kinmem) => kinmem.call('DELETE /v1/keys/{id}', { id: revoking.id }).then(() => text.revoked)}
        >
          <span>{text.revokeEffect}</span>
          {revoking.name === me.assistant && <b>{text.revokeOwn}</b>}
        </ChangeDialog>
      )}
    </Page>
  );
}
