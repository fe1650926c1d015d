import { Box, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';

interface Headed {
  title: string;
  about?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ title, about, actions, order }: Headed & { order: 1 | 2 }) {
  return (
    <Group justify="space-between" align="flex-start" gap="sm">
      <Box flex="1 1 200px">
        <Title order={order} size={order === 1 ? 'h3' : 'h5'}>
          {title}
        </Title>
        {about && (
          <Text size="sm" c="dimmed" mt={2}>
            {about}
          </Text>
        )}
      </Box>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

export function Page({ children, ...heading }: Headed) {
  useDocumentTitle(`${heading.title} · Kinmem`);
  return (
    <Stack maw={1120} mx="auto" pb={80}>
      <Heading order={1} {...heading} />
      {children}
    </Stack>
  );
}

/** A titled part of a page, in a card unless its content brings its own. */
export function Section({ children, bare, ...heading }: Headed & { bare?: boolean }) {
  const content = (
    <Stack component="section" aria-label={heading.title} gap="sm" mt={bare ? 'xs' : 0}>
      <Heading order={2} {...heading} />
      {children}
    </Stack>
  );
  return bare ? content : <Paper p="md">{content}</Paper>;
}
