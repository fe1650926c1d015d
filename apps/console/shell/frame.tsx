import { ActionIcon, AppShell, Box, Burger, Button, Group, NavLink, Text } from '@mantine/core';
import { useDidUpdate, useDisclosure, useMediaQuery } from '@mantine/hooks';
import { IconLogout } from '@tabler/icons-react';
import { Suspense, useRef } from 'react';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { MemoryPanel } from '../memories/memory-panel.js';
import { CrashGuard, Loading } from '../parts/states.js';
import { SessionPanel } from '../sessions/session-panel.js';
import logo from './logo.svg';
import { PAGES } from './pages.js';
import { usePlace } from './place.js';
import { Preferences } from './preferences.js';
import { TEXT } from './text.js';
import { UserPicker } from './user-picker.js';

export function Frame() {
  const text = useText(TEXT);
  const { me } = useSession();
  const { page: name } = usePlace();
  const pages = PAGES.filter(({ roles }) => roles.includes(me.role));
  const page = pages.find((each) => each.name === name) ?? pages[0]!;
  const [menuOpen, menu] = useDisclosure();
  const narrow = useMediaQuery('(width < 48em)');
  const main = useRef<HTMLElement>(null);
  useDidUpdate(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [page]);

  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 232, breakpoint: 'sm', collapsed: { mobile: !menuOpen } }}
      padding={{ base: 'sm', sm: 'lg' }}
    >
      <AppShell.Header>
        <Group h="100%" px="md" gap="sm" wrap="nowrap">
          <Button className="skip-link" size="xs" onClick={() => main.current?.focus()}>
            {text.skip}
          </Button>
          <Burger
            opened={menuOpen}
            onClick={menu.toggle}
            hiddenFrom="sm"
            size="sm"
            aria-label={text.menu}
            aria-expanded={menuOpen}
          />
          <Group gap={8} wrap="nowrap" flex="1 0 auto">
            <img src={logo} alt="" width={26} height={26} />
            <Text fw={650}>Kinmem</Text>
          </Group>
          {page.byUser && <UserPicker />}
          <Box visibleFrom="sm">
            <Preferences />
          </Box>
        </Group>
      </AppShell.Header>

      <AppShell.Navbar inert={narrow && !menuOpen}>
        <Box p="xs" flex={1} style={{ overflowY: 'auto' }}>
          {pages.map((each, index) => (
            <div key={each.name}>
              {index > 0 && each.group !== pages[index - 1]!.group && (
                <Text size="xs" c="dimmed" fw={500} px="sm" mt="md" mb={4}>
                  {text.groups[each.group]}
                </Text>
              )}
              <NavLink
                href={`#/${each.name}`}
                label={text.pages[each.name]}
                leftSection={<each.icon size={18} stroke={1.6} />}
                aria-current={each === page ? 'page' : undefined}
                onClick={menu.close}
                bdrs="md"
                py={6}
              />
            </div>
          ))}
          <Box hiddenFrom="sm" p="sm">
            <Preferences />
          </Box>
        </Box>
        <Account />
      </AppShell.Navbar>

      <AppShell.Main ref={main} tabIndex={-1} inert={narrow && menuOpen}>
        <CrashGuard key={page.name}>
          <Suspense fallback={<Loading />}>
            <page.Content title={text.pages[page.name]} />
          </Suspense>
          {me.tenant && <OpenRecord />}
        </CrashGuard>
      </AppShell.Main>
    </AppShell>
  );
}

function Account() {
  const text = useText(TEXT);
  const { roles } = useText(VOCABULARY);
  const { me, signOut } = useSession();
  return (
    <Group px="md" py="sm" gap="xs" wrap="nowrap" style={{ borderTop: '1px solid var(--line)' }}>
      <Box flex={1} miw={0}>
        <Text size="sm" fw={500} truncate>
          {me.tenant?.name ?? text.operator}
        </Text>
        {me.role !== 'operator' && (
          <Text size="xs" c="dimmed" truncate>
            {me.user_id ?? roles[me.role]}
          </Text>
        )}
      </Box>
      <ActionIcon variant="default" size={30} aria-label={text.signOut} title={text.signOut} onClick={signOut}>
        <IconLogout size={16} />
      </ActionIcon>
    </Group>
  );
}

function OpenRecord() {
  const { opened, close } = usePlace();
  const { memory, session, user } = Object.fromEntries(opened);
  if (memory) return <MemoryPanel id={memory} onClose={close} />;
  return session && user ? <SessionPanel id={session} userId={user} onClose={close} /> : null;
}
