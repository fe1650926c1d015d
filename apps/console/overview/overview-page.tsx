import { Alert, Anchor, Group, Paper, Progress, SegmentedControl, SimpleGrid, Stack, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import type { Memory, Schemas } from 'kinmem/client';
import { type ReactNode, useState } from 'react';
import { useAnswer } from '../api/calls.js';
import { ConnectGuide } from '../connect/connect-page.js';
import { useFormats } from '../language/formats.js';
import { useText } from '../language/language.js';
import { asOptions, VOCABULARY } from '../language/vocabulary.js';
import { Page, Section } from '../parts/page.js';
import { Loaded } from '../parts/states.js';
import { DailyChart, NoFigures } from './daily-chart.js';
import { TEXT } from './text.js';

type Overview = Schemas['Overview'];

const PERIODS = [7, 30, 90];
const ASSISTANTS_SHOWN = 6;
const COLOURS: Record<Memory['tier'] | Memory['status'], string> = {
  long: 'indigo.6',
  short: 'cyan.4',
  active: 'indigo.6',
  pending: 'yellow.5',
  dormant: 'cyan.4',
  superseded: 'gray.4',
  expired: 'gray.6',
  rejected: 'red.6',
};

export function OverviewPage({ title }: { title: string }) {
  const text = useText(TEXT);
  const [days, setDays] = useState(30);
  const overview = useAnswer('GET /v1/overview', { days }, { placeholderData: keepPreviousData });
  const isNew = overview.data?.totals.length === 0 && !overview.data.backlog.pending && !overview.data.backlog.failed;
  const periods = PERIODS.map((value) => ({ value, label: text.days(value) }));
  return (
    <Page
      title={title}
      about={isNew ? text.welcome : text.about}
      actions={
        !isNew && <SegmentedControl size="xs" aria-label={text.period} data={periods} value={days} onChange={setDays} />
      }
    >
      <Loaded from={overview}>
        {(figures) =>
          isNew ? (
            <ConnectGuide />
          ) : (
            <>
              {figures.backlog.paused === 'daily_cap' && <Alert color="orange">{text.capped}</Alert>}
              <Totals {...figures} />
              <Charts {...figures} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function Totals({ totals, backlog }: Overview) {
  const text = useText(TEXT);
  const { number, duration } = useFormats();
  const count = (status: Memory['status'], tier?: Memory['tier']) =>
    totals.reduce(
      (sum, each) => sum + (each.status === status && each.tier === (tier ?? each.tier) ? each.count : 0),
      0,
    );
  const total = (label: string, value: number, remark: ReactNode) => (
    <Paper p="md">
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Text fz={28} fw={600}>
        {number(value)}
      </Text>
      <Text size="xs" c="dimmed">
        {remark}
      </Text>
    </Paper>
  );
  const link = (page: string, label: string) => (
    <Anchor href={`#/${page}`} inherit>
      {label}
    </Anchor>
  );
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      {total(
        text.active,
        count('active'),
        text.ofTiers(number(count('active', 'long')), number(count('active', 'short'))),
      )}
      {total(text.pending, count('pending'), link('reviews', text.toQueue))}
      {total(
        text.backlog,
        backlog.pending,
        backlog.pending ? text.oldest(duration(backlog.oldest_pending_seconds)) : text.caughtUp,
      )}
      {total(text.failed, backlog.failed, link('jobs', text.toJobs))}
    </SimpleGrid>
  );
}

function Charts({ since, until, days, corrections, usage, backlog }: Overview) {
  const text = useText(TEXT);
  const words = useText(VOCABULARY);
  const { number, percent } = useFormats();
  const memoriesBy = (field: 'tier' | 'status', series: { value: keyof typeof COLOURS; label: string }[]) => (
    <DailyChart
      since={since}
      until={until}
      series={series.map(({ value, label }) => ({ name: value, label, color: COLOURS[value] }))}
      amounts={days.map((each) => ({ day: each.day, name: each[field], amount: each.count }))}
    />
  );
  const cap = usage.model_tokens_per_day;
  const usesModel = backlog.language_model !== null || usage.days.length > 0;
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Section title={text.byTier} about={text.byTierAbout}>
        {memoriesBy('tier', asOptions(words.tiers))}
      </Section>
      <Section title={text.byStatus} about={text.byStatusAbout}>
        {memoriesBy('status', asOptions(words.statuses))}
      </Section>
      <Section title={text.corrections} about={text.correctionsAbout}>
        {!corrections.length && <NoFigures>{text.noneInPeriod}</NoFigures>}
        {corrections.slice(0, ASSISTANTS_SHOWN).map(({ assistant, corrected, memories }) => (
          <Stack key={assistant} gap={4}>
            <Group justify="space-between" gap="xs">
              <Text size="sm">{assistant}</Text>
              <Text size="xs" c="dimmed">
                {text.correctedOf(corrected, memories)} · {percent(corrected / memories)}
              </Text>
            </Group>
            <Progress value={(100 * corrected) / memories} color="orange.6" aria-label={assistant} />
          </Stack>
        ))}
      </Section>
      <Section
        title={text.tokens}
        about={
          usesModel
            ? `${text.tokensAbout} ${text.today(number(usage.tokens_today), cap ? number(cap) : null)}`
            : undefined
        }
      >
        {usesModel ? (
          <DailyChart
            since={since}
            until={until}
            series={[
              { name: 'input', label: text.input, color: 'indigo.6' },
              { name: 'output', label: text.output, color: 'cyan.4' },
            ]}
            amounts={usage.days.flatMap(({ day, input_tokens, output_tokens }) => [
              { day, name: 'input', amount: input_tokens },
              { day, name: 'output', amount: output_tokens },
            ])}
          />
        ) : (
          <NoFigures>{text.noModel}</NoFigures>
        )}
      </Section>
    </SimpleGrid>
  );
}
