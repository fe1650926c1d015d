import { Anchor, Badge, Text } from '@mantine/core';
import { IconBell } from '@tabler/icons-react';
import { useChange, useWholeList } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useFormats } from '../language/formats.js';
import { catalogue, useText } from '../language/language.js';
import { Records, RowButton } from '../parts/lists.js';
import { Page } from '../parts/page.js';
import { Empty, Loaded } from '../parts/states.js';
import { Ago } from '../parts/values.js';
import { usePlace } from '../shell/place.js';
import { ForUser } from '../shell/user-picker.js';
import { AssumedZone, UserZone } from './zone.js';

const TEXT = catalogue(
  {
    about: 'Dated events that the assistants will bring up, soonest first.',
    none: 'Nothing is coming up',
    noneNext: 'Tell an assistant about something with a date, such as “My flight is next Friday at nine”.',
    event: 'Event',
    when: 'When',
    reminder: 'Reminder',
    due: 'Due now',
    acknowledge: 'Acknowledge',
  },
  {
    about: '助手会主动提起的日程，按时间先后排列。',
    none: '近期没有提醒',
    noneNext: '告诉助手一件有日期的事就行，比如“我下周五上午九点的航班”。',
    event: '事件',
    when: '时间',
    reminder: '提醒',
    due: '已到提醒时间',
    acknowledge: '知道了',
  },
);

export function RemindersPage({ title }: { title: string }) {
  const { userId } = useSession();
  return (
    <Page title={title} about={useText(TEXT).about}>
      <ForUser>
        {userId && <UserZone userId={userId} />}
        <Upcoming />
      </ForUser>
    </Page>
  );
}

function Upcoming() {
  const text = useText(TEXT);
  const formats = useFormats();
  const { linkTo } = usePlace();
  const { userId: user_id, isAdmin, mayWriteIn } = useSession();
  const { mutate } = useChange();
  const due = useWholeList('GET /v1/reminders', { user_id, status: 'due' });
  const scheduled = useWholeList('GET /v1/reminders', { user_id, status: 'scheduled' });
  const acknowledge = (id: string) =>
    mutate((kinmem) => kinmem.call('POST /v1/reminders/{id}/acknowledge', { id, user_id }));
  const both = {
    data: due.data && scheduled.data && [...due.data, ...scheduled.data],
    error: due.error ?? scheduled.error,
    refetch: () => Promise.all([due.refetch(), scheduled.refetch()]),
  };

  return (
    <Loaded from={both}>
      {(reminders) =>
        reminders.length ? (
          <Records
            rows={reminders.toSorted((a, b) => a.event_at.localeCompare(b.event_at))}
            columns={{
              [text.event]: ({ memory_id, content }) => (
                <Anchor href={linkTo({ memory: memory_id })} className="row-link stored">
                  {content}
                </Anchor>
              ),
              [text.when]: (reminder) => (
                <>
                  {formats.event(reminder.event_at, reminder)}
                  {reminder.recurrence && (
                    <Text size="xs" c="dimmed">
                      {formats.repeats(reminder.recurrence)}
                    </Text>
                  )}
                  <AssumedZone event={reminder} />
                </>
              ),
              [text.reminder]: ({ status, due_at }) =>
                status === 'due' ? <Badge color="orange">{text.due}</Badge> : <Ago time={due_at} />,
            }}
            actions={(reminder) =>
              reminder.status === 'due' &&
              mayWriteIn(reminder.project) &&
              (isAdmin || reminder.user_id !== null) && (
                <RowButton onClick={() => acknowledge(reminder.id)}>{text.acknowledge}</RowButton>
              )
            }
          />
        ) : (
          <Empty icon={IconBell} title={text.none} next={text.noneNext} />
        )
      }
    </Loaded>
  );
}
