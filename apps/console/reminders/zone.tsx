import { Autocomplete, type AutocompleteProps, Button, Group, Text } from '@mantine/core';
import { useState } from 'react';
import { useAnswer } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { catalogue, useText } from '../language/language.js';
import { ChangeDialog } from '../parts/overlays.js';

const TEXT = catalogue(
  {
    zone: 'Time zone',
    own: (zone: string) => `Times are read in ${zone}.`,
    tenants: (zone: string) => `Times are read in ${zone}, the tenant’s zone.`,
    none: 'No time zone is known, so times are read in UTC.',
    set: 'Set time zone',
    effect:
      'It holds for what is said from now on, until an assistant sends another. Events that are already stored keep their times.',
    saved: 'Time zone saved.',
    assumed: 'UTC was assumed. If that is wrong, edit the event’s time zone.',
  },
  {
    zone: '时区',
    own: (zone) => `时间按 ${zone} 时区理解。`,
    tenants: (zone) => `时间按租户的时区 ${zone} 理解。`,
    none: '尚不知道时区，时间暂按 UTC 理解。',
    set: '设置时区',
    effect: '对今后说的话生效，直到助手传来其他时区。已保存的事件时间不变。',
    saved: '时区已保存。',
    assumed: '时区未知，已按 UTC 处理。如有误，请编辑该事件的时区。',
  },
);

const ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];

function useZone(userId: string | undefined) {
  return useAnswer('GET /v1/users/{id}/timezone', { id: userId ?? '' }, { enabled: userId !== undefined }).data;
}

export function ZoneInput(props: AutocompleteProps) {
  return <Autocomplete label={useText(TEXT).zone} data={ZONES} limit={20} autoComplete="off" {...props} />;
}

/** UTC was nobody's choice, unless it is the zone of the event's user or tenant. */
export function AssumedZone({ event }: { event: { timezone: string; user_id: string | null } }) {
  const text = useText(TEXT);
  const { userId } = useSession();
  const zone = useZone(event.timezone === 'UTC' ? (event.user_id ?? userId) : undefined);
  if (!zone || (zone.timezone ?? zone.tenant_timezone) === 'UTC') return null;
  return (
    <Text size="xs" c="dimmed">
      {text.assumed}
    </Text>
  );
}

export function UserZone({ userId }: { userId: string }) {
  const text = useText(TEXT);
  const { mayWrite } = useSession();
  const zone = useZone(userId);
  const [typed, setTyped] = useState<string>();
  if (!zone) return null;
  const { timezone, tenant_timezone } = zone;
  return (
    <Group gap="xs">
      <Text size="sm">
        {timezone ? text.own(timezone) : tenant_timezone ? text.tenants(tenant_timezone) : text.none}
      </Text>
      {mayWrite && (
        <Button
          variant="default"
          size="xs"
          onClick={() => setTyped(timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone)}
        >
          {text.set}
        </Button>
      )}
      {typed !== undefined && (
        <ChangeDialog
          title={text.set}
          action={text.set}
          onClose={() => setTyped(undefined)}
          change={(kinmem) =>
            kinmem.call('PUT /v1/users/{id}/timezone', { id: userId, timezone: typed || null }).then(() => text.saved)
          }
        >
          <ZoneInput description={text.effect} value={typed} onChange={setTyped} data-autofocus />
        </ChangeDialog>
      )}
    </Group>
  );
}
