import { Button, CopyButton, Group, Stack, Text, type TextProps } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { Children, Fragment, type ReactNode } from 'react';
import { useFormats } from '../language/formats.js';
import { useText } from '../language/language.js';
import { Dialog } from './overlays.js';
import { TEXT } from './text.js';

export function Ago({ time }: { time: string }) {
  const formats = useFormats();
  return (
    <time dateTime={time} title={formats.dateTime(time)}>
      {formats.fromNow(time)}
    </time>
  );
}

export function Moment({ time }: { time: string }) {
  return <time dateTime={time}>{useFormats().dateTime(time)}</time>;
}

export function Stored(props: TextProps & { children: ReactNode }) {
  return <Text size="sm" className="stored" {...props} />;
}

/** Small facts on one line, with dots between those that are present. */
export function Byline({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed">
      {Children.toArray(children).map((fact, index) => (
        <Fragment key={index}>
          {index > 0 && ' · '}
          <bdi>{fact}</bdi>
        </Fragment>
      ))}
    </Text>
  );
}

/** Browsers give no clipboard to a page on plain HTTP, where the text is selected by hand. */
export function Copy({ value }: { value: string }) {
  const text = useText(TEXT);
  if (!isSecureContext) return null;
  return (
    <CopyButton value={value}>
      {({ copied, copy }) => (
        <Button
          variant="default"
          size="xs"
          onClick={copy}
          leftSection={copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
        >
          {copied ? text.copied : text.copy}
        </Button>
      )}
    </CopyButton>
  );
}

export function SecretDialog({ secret, ...overlay }: { title: string; secret: string; onClose: () => void }) {
  const text = useText(TEXT);
  return (
    <Dialog {...overlay}>
      <Stack gap="sm">
        <Text size="sm">{text.shownOnce}</Text>
        <code className="code">{secret}</code>
        <Group justify="flex-end" gap="xs">
          <Copy value={secret} />
          <Button size="xs" onClick={overlay.onClose}>
            {text.stored}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
