import { Alert, Button, EmptyState, Paper, Skeleton, Stack, Text, VisuallyHidden } from '@mantine/core';
import { type Icon, IconAlertTriangle } from '@tabler/icons-react';
import { KinmemError } from 'kinmem/client';
import { Component, type ReactNode } from 'react';
import { useAdvice } from '../api/advice.js';
import { useText } from '../language/language.js';
import { TEXT } from './text.js';

export interface Loadable<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

export function Loading() {
  return (
    <Stack component="output" gap="xs" aria-busy>
      <VisuallyHidden>{useText(TEXT).loading}</VisuallyHidden>
      {[1, 2, 3].map((row) => (
        <Skeleton key={row} height={52} />
      ))}
    </Stack>
  );
}

export function Problem({ error, retry }: { error: Error; retry?: () => unknown }) {
  const text = useText(TEXT);
  return (
    <Alert color="red" icon={<IconAlertTriangle />}>
      <Text size="sm" fw={500}>
        {useAdvice()(error)}
      </Text>
      <Text size="xs" lang="en" mt={4}>
        {error.message}
      </Text>
      {retry && (
        <Button variant="default" size="xs" mt="sm" onClick={() => retry()}>
          {text.retry}
        </Button>
      )}
    </Alert>
  );
}

/** What is on screen outlasts a failed reload, with all that was typed into it, unless it is gone or now forbidden. */
export function Loaded<Data>({ from, children }: { from: Loadable<Data>; children: (data: Data) => ReactNode }) {
  const { data, error, refetch } = from;
  const withdrawn = error instanceof KinmemError && (error.status === 403 || error.status === 404);
  return (
    <>
      {error ? <Problem error={error} retry={refetch} /> : data === undefined && <Loading />}
      {data !== undefined && !withdrawn && children(data)}
    </>
  );
}

export function Empty(props: { icon: Icon; title: string; next: string; children?: ReactNode }) {
  return (
    <Paper py={48} px="md">
      <EmptyState variant="light" icon={<props.icon stroke={1.5} />} title={props.title} description={props.next}>
        {props.children && <EmptyState.Actions>{props.children}</EmptyState.Actions>}
      </EmptyState>
    </Paper>
  );
}

/** A page's code may fail to arrive, as after an upgrade. Without this the whole screen would go blank. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error ? <Problem error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
