import { Text } from '@mantine/core';
import { IconChartBar } from '@tabler/icons-react';
import type { Schemas } from 'kinmem/client';
import { useAnswer } from '../api/calls.js';
import { useFormats } from '../language/formats.js';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { Records } from '../parts/lists.js';
import { Panel } from '../parts/overlays.js';
import { Empty, Loaded } from '../parts/states.js';
import { TEXT } from './text.js';

export function UsagePanel({ tenant, onClose }: { tenant: Schemas['Tenant']; onClose: () => void }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const formats = useFormats();
  return (
    <Panel title={`${text.usage} · ${tenant.name}`} onClose={onClose}>
      <Loaded from={useAnswer('GET /v1/admin/tenants/{id}/usage', { id: tenant.id })}>
        {({ tokens_today, days }) =>
          days.length ? (
            <>
              <Text size="sm">{text.today(formats.number(tokens_today))}</Text>
              <Records
                rows={days.toSorted((a, b) => b.day.localeCompare(a.day))}
                columns={{
                  [text.day]: ({ day }) => formats.day(day),
                  [words.assistant]: ({ assistant }) => assistant,
                  [text.calls]: ({ calls }) => formats.number(calls),
                  [text.input]: ({ input_tokens }) => formats.number(input_tokens),
                  [text.output]: ({ output_tokens }) => formats.number(output_tokens),
                }}
              />
            </>
          ) : (
            <Empty icon={IconChartBar} title={text.noUsage} next={text.noUsageNext} />
          )
        }
      </Loaded>
    </Panel>
  );
}
