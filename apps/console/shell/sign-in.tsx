import { Button, Center, Group, Paper, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useState } from 'react';
import { useText } from '../language/language.js';
import { Problem } from '../parts/states.js';
import logo from './logo.svg';
import { Preferences } from './preferences.js';
import { TEXT } from './text.js';

export function SignIn({ onSubmit, refusal }: { onSubmit: (credential: string) => Promise<void>; refusal?: Error }) {
  const text = useText(TEXT);
  const [credential, setCredential] = useState('');
  const [error, setError] = useState(refusal);
  const [busy, setBusy] = useState(false);
  useDocumentTitle(`${text.signIn} · Kinmem`);
  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack w={400} maw="100%">
        <Paper
          component="form"
          p="xl"
          onSubmit={(event) => {
            event.preventDefault();
            setBusy(true);
            void onSubmit(credential.trim())
              .catch(setError)
              .finally(() => setBusy(false));
          }}
        >
          <Stack>
            <Group gap="sm">
              <img src={logo} alt="" width={36} height={36} />
              <Title size="h2">Kinmem</Title>
            </Group>
            <Text size="sm" c="dimmed">
              {text.tagline}
            </Text>
            <PasswordInput
              label={text.credential}
              description={text.keptInTab}
              value={credential}
              onChange={(event) => setCredential(event.target.value)}
              autoComplete="current-password"
              required
              withAsterisk={false}
              // oxlint-disable-next-line jsx-a11y/no-autofocus -- It is the page's only input.
              autoFocus
            />
            {error && <Problem error={error} />}
            <Button type="submit" loading={busy}>
              {text.signIn}
            </Button>
            <Text size="xs" c="dimmed">
              {text.whereFrom}
            </Text>
          </Stack>
        </Paper>
        <Group justify="center">
          <Preferences />
        </Group>
      </Stack>
    </Center>
  );
}
