import { Badge, Group, Paper, SegmentedControl, Stack, Text } from '@mantine/core';
import { IconWebhook } from '@tabler/icons-react';
import type { Schemas } from 'kinmem/client';
import { useState } from 'react';
import { useChange, usePages } from '../api/calls.js';
import { nameOf, useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { Paged, RowButton } from '../parts/lists.js';
import { Panel } from '../parts/overlays.js';
import { Empty } from '../parts/states.js';
import { Byline, Moment, Stored } from '../parts/values.js';
import { TEXT } from './text.js';

const COLOURS: Record<string, string> = { pending: 'orange', delivered: 'teal', failed: 'red' };

export function DeliveriesPanel({
  webhook: { id, url },
  onClose,
}: {
  webhook: Schemas['Webhook'];
  onClose: () => void;
}) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { mutate } = useChange();
  const [status, setStatus] = useState<'all' | keyof typeof text.statuses>('all');
  const pages = usePages('GET /v1/webhooks/{id}/deliveries', { id, status: status === 'all' ? undefined : status });
  const replay = (delivery_id: string) =>
    mutate((kinmem) =>
      kinmem
        .call('POST /v1/webhooks/{id}/deliveries/{delivery_id}/replay', { id, delivery_id })
        .then(() => text.replayed),
    );
  const result = (code: string) => (/^\d+$/.test(code) ? `HTTP ${code}` : nameOf(text.results, code));

  return (
    <Panel title={text.deliveries} onClose={onClose}>
      <Stored fw={500}>{url}</Stored>
      <SegmentedControl
        size="xs"
        aria-label={words.status}
        data={asOptions({ all: text.anyStatus, ...text.statuses })}
        value={status}
        onChange={setStatus}
      />
      <Paged pages={pages} empty={<Empty icon={IconWebhook} title={text.noDeliveries} next={text.noDeliveriesNext} />}>
        {(deliveries) => (
          <Paper className="rows">
            {deliveries.map((delivery) => (
              <Stack key={delivery.id} gap={4}>
                <Group gap="xs">
                  <Text size="sm" fw={500}>
                    {nameOf(text.eventNames, delivery.type)}
                  </Text>
                  <Badge color={COLOURS[delivery.status]} mr="auto">
                    {nameOf(text.statuses, delivery.status)}
                  </Badge>
                  {delivery.status !== 'pending' && (
                    <RowButton onClick={() => replay(delivery.id)}>{text.replay}</RowButton>
                  )}
                </Group>
                <Byline>
                  <Moment time={delivery.created_at} />
                  {text.attempts(delivery.attempts)}
                  {delivery.last_result && result(delivery.last_result)}
                </Byline>
                <details>
                  <Text component="summary" size="xs">
                    {text.payload}
                  </Text>
                  <pre className="code">{JSON.stringify(delivery.data, null, 2)}</pre>
                </details>
              </Stack>
            ))}
          </Paper>
        )}
      </Paged>
    </Panel>
  );
}
