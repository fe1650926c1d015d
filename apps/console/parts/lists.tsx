import { Button, Group, Paper, Stack, Table, Text, VisuallyHidden } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { useText } from '../language/language.js';
import { VOCABULARY } from '../language/vocabulary.js';
import { type Loadable, Loaded } from './states.js';
import { TEXT } from './text.js';

interface Pages<Row> extends Loadable<Row[]> {
  stale: boolean;
  number: number;
  next?: () => void;
  previous?: () => void;
}

export function Paged<Row>(props: { pages: Pages<Row>; empty: ReactNode; children: (rows: Row[]) => ReactNode }) {
  const { stale, number, next, previous } = props.pages;
  const text = useText(TEXT);
  const top = useRef<HTMLDivElement>(null);
  const turner = (label: string, turn?: () => void) => (
    <Button
      variant="default"
      size="xs"
      disabled={!turn}
      onClick={() => {
        turn?.();
        top.current?.focus({ preventScroll: true });
        top.current?.scrollIntoView();
      }}
    >
      {label}
    </Button>
  );
  return (
    <Stack ref={top} tabIndex={-1} className="paged" gap="sm" aria-busy={stale}>
      <Loaded from={props.pages}>{(rows) => (rows.length ? props.children(rows) : props.empty)}</Loaded>
      {(next ?? previous) && (
        <Group justify="center">
          {turner(text.previous, previous)}
          <Text size="sm" c="dimmed">
            {text.page(number)}
          </Text>
          {turner(text.next, next)}
        </Group>
      )}
    </Stack>
  );
}

interface RecordsProps<Row> {
  rows: Row[];
  /** By heading. The first is the one that names the row. */
  columns: Record<string, (row: Row) => ReactNode>;
  actions?: (row: Row) => ReactNode;
}

/** A table, which becomes a list of cards at phone width. */
export function Records<Row extends object>({ rows, columns, actions }: RecordsProps<Row>) {
  const words = useText(VOCABULARY);
  return (
    <Paper>
      <Table className="records" verticalSpacing="sm" horizontalSpacing="md" tabularNums>
        <Table.Thead>
          <Table.Tr>
            {Object.keys(columns).map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
            {actions && (
              <Table.Th>
                <VisuallyHidden>{words.actions}</VisuallyHidden>
              </Table.Th>
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={index}>
              {Object.entries(columns).map(([heading, cell], place) => (
                <Table.Td key={heading} data-label={heading} mod={{ main: place === 0 }}>
                  {cell(row)}
                </Table.Td>
              ))}
              {actions && (
                <Table.Td>
                  <Group gap="xs" justify="flex-end" wrap="nowrap" className="row-actions">
                    {actions(row)}
                  </Group>
                </Table.Td>
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}

export function RowButton({ danger, ...button }: { danger?: boolean; onClick: () => void; children: string }) {
  return <Button variant="default" size="compact-sm" fz="xs" c={danger ? 'red' : undefined} {...button} />;
}
