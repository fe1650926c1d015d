import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconNotes, IconSearch } from '@tabler/icons-react';
import type { Fields } from 'kinmem/client';
import { useAnswer, usePages } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { filledIn, useDraft } from '../parts/draft.js';
import { Paged } from '../parts/lists.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { Byline } from '../parts/values.js';
import { ForUser } from '../shell/user-picker.js';
import { MemoryList } from './memory-list.js';
import { LIST_TEXT } from './text.js';

const UNFILTERED = { text: '', type: '', tier: '', status: 'active', project: '', assistant: '' };

export function MemoriesPage({ title }: { title: string }) {
  return (
    <Page title={title} about={useText(LIST_TEXT).about}>
      <ForUser orEveryone>
        <FilteredMemories />
      </ForUser>
    </Page>
  );
}

function FilteredMemories() {
  const text = useText(LIST_TEXT);
  const words = useText(VOCABULARY);
  const { userId: user_id } = useSession();
  const { values, set, typed } = useDraft(UNFILTERED);
  const [searched] = useDebouncedValue(values.text.trim(), 200);
  const filters = filledIn({ ...values, text: searched }) as Fields<'GET /v1/memories'>;
  const pages = usePages('GET /v1/memories', { user_id, ...filters });
  const { projects = [], assistants = [] } = useAnswer('GET /v1/filters', { user_id }).data ?? {};
  const choices = {
    status: asOptions(words.statuses),
    type: asOptions(words.types),
    tier: asOptions(words.tiers),
    project: projects,
    assistant: assistants,
  };

  const empty =
    JSON.stringify(values) === JSON.stringify(UNFILTERED) ? (
      <Empty icon={IconNotes} title={text.none} next={text.noneNext} />
    ) : (
      <Empty icon={IconSearch} title={text.noMatch} next={text.noMatchNext}>
        {values.status !== 'all' && <Button onClick={() => set({ status: 'all' })}>{text.anyStatus}</Button>}
        <Button variant="default" onClick={() => set(UNFILTERED)}>
          {text.clearFilters}
        </Button>
      </Empty>
    );
  return (
    <>
      <Group component="search" gap="xs">
        <TextInput
          type="search"
          aria-label={text.search}
          placeholder={text.search}
          leftSection={<IconSearch size={16} />}
          maxLength={200}
          flex="6 1 260px"
          {...typed('text')}
        />
        {(Object.keys(choices) as (keyof typeof choices)[]).map((name) => (
          <NativeSelect
            key={name}
            aria-label={words[name]}
            data={[{ value: name === 'status' ? 'all' : '', label: text.any[name] }, ...choices[name]]}
            flex="1 1 136px"
            {...typed(name)}
          />
        ))}
      </Group>
      {values.project && <Byline>{text.alsoNoProject}</Byline>}
      <Paged pages={pages} empty={empty}>
        {(memories) => <MemoryList memories={memories} />}
      </Paged>
    </>
  );
}
