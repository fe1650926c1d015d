import {
  Alert,
  Anchor,
  Badge,
  Button,
  Group,
  NativeSelect,
  NumberInput,
  Paper,
  Progress,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import type { Fields, Schemas } from 'kinmem/client';
import { useState } from 'react';
import { useAnswer } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useFormats } from '../language/formats.js';
import { nameOf, useText } from '../language/language.js';
import { useDraft } from '../parts/draft.js';
import { Section } from '../parts/page.js';
import { Empty, Loaded } from '../parts/states.js';
import { Byline, Copy, Stored } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { ProjectInput } from './project-input.js';
import { TEXT } from './text.js';

type Context = Schemas['ContextPreview'];

export function ContextTrial() {
  const text = useText(TEXT);
  const { userId } = useSession();
  const { values, bound, typed } = useDraft({
    query: '',
    project: '',
    budget: '' as number | '',
    format: 'xml' as 'xml' | 'markdown',
  });
  const [asked, setAsked] = useState<Fields<'POST /v1/context/preview'>>({});
  const context = useAnswer('POST /v1/context/preview', { ...asked, user_id: userId });
  const ask = () => {
    const { query, project, budget, format } = values;
    const request = {
      query: query || undefined,
      project: project || undefined,
      max_tokens: budget || undefined,
      format,
    };
    if (JSON.stringify(request) === JSON.stringify(asked)) void context.refetch();
    else setAsked(request);
  };

  return (
    <Stack>
      <Paper
        component="form"
        p="md"
        onSubmit={(event) => {
          event.preventDefault();
          ask();
        }}
      >
        <TextInput
          label={text.query}
          description={text.queryHint}
          placeholder={text.queryExample}
          {...typed('query')}
        />
        <Group align="flex-end" gap="sm" mt="sm">
          <ProjectInput {...bound('project')} />
          <NumberInput
            label={text.budget}
            placeholder={text.byDefault}
            min={1}
            max={32_000}
            allowDecimal={false}
            hideControls
            flex="0 1 100px"
            {...bound('budget')}
          />
          <NativeSelect
            label={text.format}
            data={[
              { value: 'xml', label: 'XML' },
              { value: 'markdown', label: 'Markdown' },
            ]}
            {...typed('format')}
          />
          <Button type="submit" ml="auto">
            {text.build}
          </Button>
        </Group>
      </Paper>
      <Loaded from={context}>{(answer) => <Outcome {...answer} />}</Loaded>
    </Stack>
  );
}

function Outcome({ context, tokens, degraded, budget, items }: Context) {
  const text = useText(TEXT);
  const used = text.tokens(tokens, budget);
  return (
    <>
      {degraded && <Alert color="orange">{text.degraded}</Alert>}
      {context ? (
        <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: 'start' }}>
          <Section title={text.block} about={used} actions={<Copy value={context} />}>
            <Progress value={(100 * tokens) / budget} size="sm" aria-label={used} />
            <pre className="code">{context}</pre>
          </Section>
          <Section title={text.items} about={text.itemsAbout}>
            <Stack>
              {items.map((item, index) => (
                <Reason key={index} item={item} />
              ))}
            </Stack>
          </Section>
        </SimpleGrid>
      ) : (
        <Empty icon={IconFlask} title={text.empty} next={text.emptyNext} />
      )}
    </>
  );
}

function Reason({ item: { source, id, content, reason, match } }: { item: Context['items'][number] }) {
  const text = useText(TEXT);
  const { number } = useFormats();
  const { linkTo } = usePlace();
  return (
    <Stack gap={6}>
      {source === 'memory' ? (
        <Anchor href={linkTo({ memory: id })} className="row-link stored">
          {content}
        </Anchor>
      ) : (
        <Stored lineClamp={4}>{content}</Stored>
      )}
      <Group gap={6}>
        <Badge color="gray">{text.sources[source]}</Badge>
        <Byline>
          {text.reasons[reason]}
          {match && match.matched_terms.length > 0 && `${text.matched} ${match.matched_terms.join(', ')}`}
          {match?.similarity != null && `${text.similarity} ${number(match.similarity)}`}
        </Byline>
      </Group>
      {match && (
        <Text size="xs" c="dimmed">
          <Text span inherit fw={600} c="var(--mantine-color-text)">
            {text.score} {number(match.score)}
          </Text>
          {' = '}
          {Object.entries(match.factors)
            .map(([name, factor]) => `${nameOf(text.factors, name)}\u00a0${number(factor)}`)
            .join(' × ')}
        </Text>
      )}
    </Stack>
  );
}
