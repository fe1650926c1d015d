import '@mantine/charts/styles.css';
import { BarChart } from '@mantine/charts';
import { ColorSwatch, Group, Text } from '@mantine/core';
import { useFormats } from '../language/formats.js';
import { useText } from '../language/language.js';
import { TEXT } from './text.js';

const DAY_MS = 86_400_000;

interface Props {
  since: string;
  until: string;
  series: { name: string; label: string; color: string }[];
  amounts: { day: string; name: string; amount: number }[];
}

/** A stacked bar for each day of the period, the empty ones too. */
export function DailyChart({ since, until, series, amounts }: Props) {
  const text = useText(TEXT);
  const formats = useFormats();
  if (!amounts.length) return <NoFigures>{text.noneInPeriod}</NoFigures>;

  const sum = (name: string, day?: string) =>
    amounts.reduce(
      (total, each) => total + (each.name === name && each.day === (day ?? each.day) ? each.amount : 0),
      0,
    );
  const present = series.filter(({ name }) => sum(name) > 0);
  const data = Array.from({ length: (Date.parse(until) - Date.parse(since)) / DAY_MS + 1 }, (_, index) => {
    const day = new Date(Date.parse(since) + index * DAY_MS).toISOString().slice(0, 10);
    return { day: formats.day(day), ...Object.fromEntries(present.map(({ name }) => [name, sum(name, day)])) };
  });
  return (
    <>
      <BarChart
        h={200}
        mt="xs"
        type="stacked"
        data={data}
        dataKey="day"
        series={present}
        tickLine="none"
        textColor="var(--mantine-color-dimmed)"
        valueFormatter={formats.number}
        xAxisProps={{ minTickGap: 28 }}
        yAxisProps={{ width: 40, allowDecimals: false, tickFormatter: formats.compact }}
      />
      <Group gap="md" style={{ rowGap: 4 }}>
        {present.map(({ name, label, color }) => (
          <Group key={name} gap={6}>
            <ColorSwatch color={`var(--mantine-color-${color.replace('.', '-')})`} size={10} withShadow={false} />
            <Text size="xs">
              {label} <b>{formats.number(sum(name))}</b>
            </Text>
          </Group>
        ))}
      </Group>
    </>
  );
}

export function NoFigures({ children }: { children: string }) {
  return (
    <Text size="sm" c="dimmed" ta="center" maw={320} mx="auto" py={48}>
      {children}
    </Text>
  );
}
