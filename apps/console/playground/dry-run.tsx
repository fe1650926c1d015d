import { Badge, Button, Group, Paper, Stack, Text, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { KinmemError, type Schemas } from 'kinmem/client';
import { useSession } from '../api/session.js';
import { useFormats } from '../language/formats.js';
import { nameOf, useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { MEMORY_TEXT } from '../memories/text.js';
import { useDraft } from '../parts/draft.js';
import { Section } from '../parts/page.js';
import { Problem } from '../parts/states.js';
import { Byline, Stored } from '../parts/values.js';
import { ProjectInput } from './project-input.js';
import { TEXT } from './text.js';
import { readTranscript } from './transcript.js';

type Preview = Schemas['ExtractionPreview'];

const MODEL_WAIT_MS = 180_000;
const OUTCOME_COLOURS = { new: 'teal', repeat: 'gray', replacement: 'orange' };

export function DryRun() {
  const text = useText(TEXT);
  const { kinmem, userId } = useSession();
  const { values, bound, typed } = useDraft({ pasted: '', project: '' });
  // Run only when asked, since it may spend a language model's tokens.
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () =>
      kinmem.call(
        'POST /v1/extractions/preview',
        { user_id: userId, project: values.project || undefined, messages: readTranscript(values.pasted) },
        { timeoutMs: MODEL_WAIT_MS },
      ),
  });
  return (
    <Stack>
      <Paper
        component="form"
        p="md"
        onSubmit={(event) => {
          event.preventDefault();
          mutate();
        }}
      >
        <Textarea
          label={text.conversation}
          description={text.conversationHint}
          placeholder={text.conversationExample}
          autosize
          minRows={5}
          maxRows={16}
          required
          {...typed('pasted')}
        />
        <Group align="flex-end" justify="space-between" mt="sm">
          <ProjectInput {...bound('project')} />
          <Button type="submit" loading={isPending}>
            {text.tryIt}
          </Button>
        </Group>
      </Paper>
      {error && (
        <Problem error={error instanceof SyntaxError ? new KinmemError('invalid_request', error.message) : error} />
      )}
      {data && <Yield {...data} />}
    </Stack>
  );
}

function Yield({ extractor, kept, working, left_out }: Preview) {
  const text = useText(TEXT);
  return (
    <>
      <Section bare title={text.kept} about={text.by(extractor)}>
        <Paper className="rows">
          {kept.map((memory, index) => (
            <Kept key={index} memory={memory} />
          ))}
          {working.map(({ key, value }, index) => (
            <Labelled key={index} content={`${key}: ${value}`} label={text.sources.working} />
          ))}
          {!kept.length && (
            <Text size="sm" p="md">
              {text.nothingKept}
            </Text>
          )}
        </Paper>
      </Section>
      {left_out.length > 0 && (
        <Section bare title={text.leftOut}>
          <Paper className="rows">
            {left_out.map((dropped, index) => (
              <Labelled key={index} content={dropped.text} label={nameOf(text.dropReasons, dropped.reason)} />
            ))}
          </Paper>
        </Section>
      )}
    </>
  );
}

function Kept({ memory }: { memory: Preview['kept'][number] }) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { event, percent } = useFormats();
  const { confidence } = useText(MEMORY_TEXT);
  const met = memory.replaces.length ? memory.replaces : memory.repeats ? [memory.repeats] : [];
  return (
    <Stack gap={6}>
      <Stored fw={500}>{memory.content}</Stored>
      <Group gap={6}>
        <Badge color={OUTCOME_COLOURS[memory.outcome]}>{text.outcomes[memory.outcome]}</Badge>
        {memory.proposed && <Badge>{text.proposed}</Badge>}
        <Byline>
          {nameOf(words.types, memory.type)}
          {nameOf(words.tiers, memory.tier)}
          {`${confidence} ${percent(memory.confidence)}`}
          {memory.project}
          {memory.event_at && event(memory.event_at, memory)}
        </Byline>
      </Group>
      {[...met.map(({ content }) => content), ...memory.linked.map(({ content }) => text.linked(content))].map(
        (content, index) => (
          <Stored key={index} className="stored quote" c="dimmed">
            {content}
          </Stored>
        ),
      )}
    </Stack>
  );
}

function Labelled({ content, label }: { content: string; label: string }) {
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap">
      <Stored lineClamp={4}>{content}</Stored>
      <Badge color="gray" flex="none">
        {label}
      </Badge>
    </Group>
  );
}
