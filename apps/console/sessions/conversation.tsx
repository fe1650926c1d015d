import { Mark, Spoiler, Stack } from '@mantine/core';
import type { Schemas } from 'kinmem/client';
import { nameOf, useText } from '../language/language.js';
import { Byline, Stored } from '../parts/values.js';
import { TEXT } from './text.js';

/** How much of a long turn is kept on each side of its quote. */
const AROUND_QUOTE = 300;

interface Props {
  messages: Schemas['Message'][];
  marked?: { id: string; quote: string | null };
}

export function Conversation({ messages, marked }: Props) {
  const text = useText(TEXT);
  return (
    <Stack gap={6}>
      {messages.map(({ id, role, name, content }) => (
        <div key={id} className="turn" data-role={role}>
          <Byline>{name ?? nameOf(text.speakers, role)}</Byline>
          {id === marked?.id ? (
            <Quoting content={content} quote={marked.quote ?? content} />
          ) : (
            <Spoiler
              maxHeight={164}
              showLabel={text.showMore}
              hideLabel={text.showLess}
              styles={{ control: { fontSize: 12 } }}
            >
              <Stored>{content}</Stored>
            </Spoiler>
          )}
        </div>
      ))}
    </Stack>
  );
}

function Quoting({ content, quote }: { content: string; quote: string }) {
  const start = content.indexOf(quote);
  if (start < 0) return <Stored>{content}</Stored>;
  const before = Array.from(content.slice(0, start));
  const after = Array.from(content.slice(start + quote.length));
  return (
    <Stored>
      {before.length > AROUND_QUOTE && '…'}
      {before.slice(-AROUND_QUOTE).join('')}
      <Mark>{quote}</Mark>
      {after.slice(0, AROUND_QUOTE).join('')}
      {after.length > AROUND_QUOTE && '…'}
    </Stored>
  );
}
