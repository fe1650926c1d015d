import { Button, FileButton, Group } from '@mantine/core';
import { IconDownload, IconUpload } from '@tabler/icons-react';
import { useState } from 'react';
import { HOWEVER_LONG, useChange } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page, Section } from '../parts/page.js';
import { ForUser } from '../shell/user-picker.js';
import { TEXT } from './text.js';

export function DataPage({ title }: { title: string }) {
  const { me, isAdmin, mayWrite } = useSession();
  const mayErase = isAdmin || (mayWrite && me.user_id !== null && !me.projects);
  return (
    <Page title={title} about={useText(TEXT).about}>
      <ForUser orEveryone>
        <Export />
        {isAdmin && <Import />}
        {mayErase && <Erasure />}
      </ForUser>
    </Page>
  );
}

function Export() {
  const text = useText(TEXT);
  const { userId } = useSession();
  const { mutate, isPending } = useChange();
  // A plain link could carry the credential only in its address.
  const download = (format: 'jsonl' | 'csv') =>
    mutate(async (kinmem) => {
      const response = await kinmem.download('GET /v1/export', { user_id: userId, format });
      const href = URL.createObjectURL(await response.blob());
      const name = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1];
      Object.assign(document.createElement('a'), { href, download: name ?? `kinmem.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  return (
    <Section title={text.export} about={userId ? text.exportUser(userId) : text.exportTenant}>
      <Group gap="xs" aria-busy={isPending}>
        {(['jsonl', 'csv'] as const).map((format) => (
          <Button
            key={format}
            variant="default"
            leftSection={<IconDownload size={16} />}
            loading={isPending}
            onClick={() => download(format)}
          >
            {text.formats[format]}
          </Button>
        ))}
      </Group>
    </Section>
  );
}

function Import() {
  const text = useText(TEXT);
  const [file, setFile] = useState<File | null>(null);
  return (
    <Section title={text.import} about={text.importAbout}>
      <Group>
        <FileButton key={file?.name} onChange={setFile} accept=".jsonl" inputProps={{ 'aria-label': text.chooseFile }}>
          {(props) => (
            <Button variant="default" leftSection={<IconUpload size={16} />} {...props}>
              {text.chooseFile}
            </Button>
          )}
        </FileButton>
      </Group>
      {file && (
        <ChangeDialog
          title={text.import}
          action={text.import}
          onClose={() => setFile(null)}
          change={async (kinmem) => text.imported(await kinmem.import(file))}
        >
          {text.importEffect(file.name)}
        </ChangeDialog>
      )}
    </Section>
  );
}

function Erasure() {
  const text = useText(TEXT);
  const { me, userId, chooseUser, signOut } = useSession();
  const [asking, setAsking] = useState(false);
  const own = me.user_id !== null;
  const action = own ? text.eraseMe : text.eraseUser;
  return (
    <Section title={text.erase} about={userId ? text.eraseEffect(userId) : text.eraseWhom}>
      <Group>
        <Button color="red" disabled={!userId} onClick={() => setAsking(true)}>
          {action}
        </Button>
      </Group>
      {asking && userId && (
        <ChangeDialog
          title={text.eraseTitle(userId)}
          action={action}
          danger
          safeword={userId}
          onClose={() => setAsking(false)}
          change={async (kinmem) => {
            const erased = await kinmem.call('DELETE /v1/users/{id}', { id: userId }, HOWEVER_LONG);
            if (own) signOut();
            else chooseUser(undefined);
            return text.erased(erased);
          }}
        >
          {text.eraseEffect(userId)}
        </ChangeDialog>
      )}
    </Section>
  );
}
