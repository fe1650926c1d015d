import { ActionIcon, Badge, Button, Menu } from '@mantine/core';
import { IconBuilding, IconDots } from '@tabler/icons-react';
import type { Kinmem, Schemas } from 'kinmem/client';
import { useState } from 'react';
import { HOWEVER_LONG, useChange, usePages } from '../api/calls.js';
import { useFormats } from '../language/formats.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { Paged, Records, RowButton } from '../parts/lists.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { Ago, Byline, SecretDialog, Stored } from '../parts/values.js';
import { TenantDialog } from './tenant-dialog.js';
import { TEXT } from './text.js';
import { UsagePanel } from './usage-panel.js';

type Tenant = Schemas['Tenant'];
type Act = 'usage' | 'edit' | 'key' | 'suspend' | 'delete';

const setSuspended = (kinmem: Kinmem, { id }: Tenant, suspended: boolean) =>
  kinmem.call('PATCH /v1/admin/tenants/{id}', { id, suspended });

export function TenantsPage({ title }: { title: string }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { number } = useFormats();
  const pages = usePages('GET /v1/admin/tenants', {});
  const [creating, setCreating] = useState(false);
  const [asked, setAsked] = useState<{ act: Act; tenant: Tenant }>();
  const [secret, setSecret] = useState<string>();
  const limit = (value: number | null) => (value === null ? text.unlimited : number(value));

  return (
    <Page title={title} about={text.about} actions={<Button onClick={() => setCreating(true)}>{text.create}</Button>}>
      <Paged pages={pages} empty={<Empty icon={IconBuilding} title={text.none} next={text.noneNext} />}>
        {(tenants) => (
          <Records
            rows={tenants}
            columns={{
              [words.name]: ({ id, name }) => (
                <>
                  <Stored fw={500}>{name}</Stored>
                  <Byline>{id}</Byline>
                </>
              ),
              [words.status]: ({ suspended }) => (
                <Badge color={suspended ? 'red' : 'teal'}>{suspended ? text.suspended : text.running}</Badge>
              ),
              [text.requests]: ({ limits }) => limit(limits.requests_per_minute),
              [text.tokens]: ({ limits }) => limit(limits.model_tokens_per_day),
              [words.created]: ({ created_at }) => <Ago time={created_at} />,
            }}
            actions={(tenant) => <TenantMenu tenant={tenant} ask={(act) => setAsked({ act, tenant })} />}
          />
        )}
      </Paged>
      {creating && <TenantDialog onCreated={setSecret} onClose={() => setCreating(false)} />}
      {asked && <Asked {...asked} onKey={setSecret} onClose={() => setAsked(undefined)} />}
      {secret && <SecretDialog title={text.adminKey} secret={secret} onClose={() => setSecret(undefined)} />}
    </Page>
  );
}

function TenantMenu({ tenant, ask }: { tenant: Tenant; ask: (act: Act) => void }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { mutate } = useChange();
  return (
    <>
      <RowButton onClick={() => ask('usage')}>{text.usage}</RowButton>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="default" size={26} aria-label={text.manage(tenant.name)}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => ask('edit')}>{text.edit}</Menu.Item>
          <Menu.Item onClick={() => ask('key')}>{text.newKey}</Menu.Item>
          {tenant.suspended ? (
            <Menu.Item onClick={() => mutate((kinmem) => setSuspended(kinmem, tenant, false))}>{text.resume}</Menu.Item>
          ) : (
            <Menu.Item onClick={() => ask('suspend')}>{text.suspend}</Menu.Item>
          )}
          <Menu.Item c="red" onClick={() => ask('delete')}>
            {words.delete}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </>
  );
}

function Asked({
  act,
  tenant,
  onKey,
  onClose,
}: {
  act: Act;
  tenant: Tenant;
  onKey: (key: string) => void;
  onClose: () => void;
}) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { id, name } = tenant;
  switch (act) {
    case 'usage':
      return <UsagePanel tenant={tenant} onClose={onClose} />;
    case 'edit':
      return <TenantDialog tenant={tenant} onClose={onClose} />;
    case 'key':
      return (
        <ChangeDialog
          title={text.newKey}
          action={text.submit}
          onClose={onClose}
          change={async (kinmem) =>
            onKey((await kinmem.call('POST /v1/admin/tenants/{id}/keys', { id, name: 'admin', role: 'admin' })).key)
          }
        >
          {text.newKeyEffect(name)}
        </ChangeDialog>
      );
    case 'suspend':
      return (
        <ChangeDialog
          title={text.suspendTitle(name)}
          action={text.suspend}
          danger
          onClose={onClose}
          change={(kinmem) => setSuspended(kinmem, tenant, true)}
        >
          {text.suspendEffect}
        </ChangeDialog>
      );
    case 'delete':
      return (
        <ChangeDialog
          title={text.deleteTitle(name)}
          action={words.delete}
          danger
          safeword={name}
          onClose={onClose}
          change={(kinmem) =>
            kinmem.call('DELETE /v1/admin/tenants/{id}', { id }, HOWEVER_LONG).then(() => text.deleted)
          }
        >
          {text.deleteEffect}
        </ChangeDialog>
      );
  }
}
