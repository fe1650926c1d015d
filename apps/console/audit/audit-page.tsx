import { Anchor, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconHistory } from '@tabler/icons-react';
import { usePages } from '../api/calls.js';
import { nameOf, useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { asInstant, filledIn, useDraft } from '../parts/draft.js';
import { Paged, Records } from '../parts/lists.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { Byline, Moment } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { TEXT } from './text.js';

function Act({ action, target }: { action: string; target: string | null }) {
  const { actions } = useText(TEXT);
  const { linkTo } = usePlace();
  const onMemory = target && /\/v1\/(memories|reviews)\/:id/.test(action) && !action.startsWith('DELETE');
  return (
    <>
      <Text size="sm" fw={500} title={action}>
        {nameOf(actions, action)}
      </Text>
      {target && (
        <Byline>
          {onMemory ? (
            <Anchor href={linkTo({ memory: target })} inherit>
              {target}
            </Anchor>
          ) : (
            target
          )}
        </Byline>
      )}
    </>
  );
}

export function AuditPage({ title }: { title: string }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { values, typed } = useDraft({ action: '', actor: '', user_id: '', since: '', until: '' });
  const [{ since, until, ...names }] = useDebouncedValue(values, 300);
  const pages = usePages('GET /v1/audit', { ...filledIn(names), since: asInstant(since), until: asInstant(until) });
  return (
    <Page title={title} about={text.about}>
      <Group component="search" gap="xs">
        <NativeSelect
          label={text.action}
          data={asOptions({ '': text.anyAction, ...text.actions })}
          flex="1 1 200px"
          {...typed('action')}
        />
        <TextInput label={text.actor} flex="1 1 100px" {...typed('actor')} />
        <TextInput label={words.user} flex="1 1 100px" {...typed('user_id')} />
        <TextInput type="datetime-local" label={text.since} flex="1 1 170px" {...typed('since')} />
        <TextInput type="datetime-local" label={text.until} flex="1 1 170px" {...typed('until')} />
      </Group>
      <Paged pages={pages} empty={<Empty icon={IconHistory} title={text.none} next={text.noneNext} />}>
        {(entries) => (
          <Records
            rows={entries}
            columns={{
              [text.action]: (entry) => <Act {...entry} />,
              [text.actor]: ({ actor }) => actor,
              [words.user]: ({ user_id }) => user_id,
              [text.time]: ({ at }) => <Moment time={at} />,
            }}
          />
        )}
      </Paged>
    </Page>
  );
}

export function OperatorActsPage({ title }: { title: string }) {
  const text = useText(TEXT);
  return (
    <Page title={title} about={text.actsAbout}>
      <Paged
        pages={usePages('GET /v1/admin/audit', {})}
        empty={<Empty icon={IconHistory} title={text.none} next={text.noActsNext} />}
      >
        {(acts) => (
          <Records
            rows={acts}
            columns={{
              [text.action]: (act) => <Act {...act} />,
              [text.tenant]: ({ tenant_name }) => tenant_name,
              [text.time]: ({ at }) => <Moment time={at} />,
            }}
          />
        )}
      </Paged>
    </Page>
  );
}
