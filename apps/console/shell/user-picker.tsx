import { Select, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconUser } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { Fragment, type ReactNode, useState } from 'react';
import { useAnswer } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { Empty } from '../parts/states.js';
import { TEXT } from './text.js';

const LOOK = { leftSection: <IconUser size={16} />, flex: '0 1 240px', maxLength: 200 };

export function UserPicker() {
  const { me, isAdmin } = useSession();
  if (me.user_id !== null) return null;
  return isAdmin ? <ListedUser /> : <TypedUser />;
}

function ListedUser() {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { userId, chooseUser } = useSession();
  const [search, setSearch] = useState(userId ?? '');
  const [open, setOpen] = useState(false);
  const [prefix] = useDebouncedValue(search === userId ? '' : search, 200);
  const { data } = useAnswer(
    'GET /v1/users',
    { prefix: prefix || undefined, limit: 20 },
    { enabled: open, placeholderData: keepPreviousData },
  );
  const ids = new Set([...(userId ? [userId] : []), ...(data?.items ?? []).map(({ id }) => id)]);
  return (
    <Select
      {...LOOK}
      aria-label={words.user}
      placeholder={text.everyone}
      data={[...ids]}
      value={userId ?? null}
      onChange={(id) => chooseUser(id ?? undefined)}
      searchable
      searchValue={search}
      onSearchChange={setSearch}
      onDropdownOpen={() => setOpen(true)}
      onDropdownClose={() => setOpen(false)}
      nothingFoundMessage={data && text.noSuchUser}
      allowDeselect={false}
      clearable
      clearButtonProps={{ 'aria-label': text.everyone, 'aria-hidden': false, tabIndex: 0 }}
    />
  );
}

/** Only an admin may list users, so any other key that is bound to none has to know the id. */
function TypedUser() {
  const { userId, chooseUser } = useSession();
  const text = useText(TEXT);
  return (
    <TextInput
      {...LOOK}
      aria-label={text.userId}
      placeholder={text.userId}
      defaultValue={userId}
      onBlur={(event) => chooseUser(event.target.value)}
      onKeyDown={(event) => event.key === 'Enter' && chooseUser(event.currentTarget.value)}
    />
  );
}

/** Shows its content once there is a user to show it for. It starts afresh for each user. */
export function ForUser({ orEveryone, children }: { orEveryone?: boolean; children: ReactNode }) {
  const { userId, isAdmin } = useSession();
  const text = useText(TEXT);
  if (userId === undefined && !(orEveryone && isAdmin))
    return <Empty icon={IconUser} title={text.chooseUser} next={text.chooseUserNext} />;
  return <Fragment key={userId}>{children}</Fragment>;
}
