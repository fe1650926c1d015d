import { Stack } from '@mantine/core';
import { IconEraser } from '@tabler/icons-react';
import type { Item } from 'kinmem/client';
import { useState } from 'react';
import { useChange, usePages } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { catalogue, useText } from '../language/language.js';
import { Paged, Records, RowButton } from '../parts/lists.js';
import { ChangeDialog } from '../parts/overlays.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { Ago, Stored } from '../parts/values.js';
import { ForUser } from '../shell/user-picker.js';

type Forgetting = Item<'GET /v1/forgotten'>;

const LINES_SHOWN = 6;

const TEXT = catalogue(
  {
    about: 'What an assistant was asked to forget. No assistant sees it, and after seven days it is erased for good.',
    none: 'Nothing was forgotten in the last seven days',
    noneNext: 'Tell an assistant “Forget that I said that”, and it shows here.',
    what: 'What was forgotten',
    when: 'Forgotten',
    erased: 'Erased',
    undo: 'Bring back',
    undone: 'It is remembered again.',
    erase: 'Erase now',
    eraseTitle: 'Erase this for good?',
    eraseEffect: 'It can then no longer be brought back.',
    gone: 'It is erased.',
  },
  {
    about: '用户让助手忘掉的内容。助手已经看不到它们，七天后将彻底清除。',
    none: '最近七天没有忘掉任何内容',
    noneNext: '对助手说“把刚才那句忘掉”，就会显示在这里。',
    what: '忘掉的内容',
    when: '忘记时间',
    erased: '清除时间',
    undo: '恢复',
    undone: '已恢复。',
    erase: '立即清除',
    eraseTitle: '彻底清除？',
    eraseEffect: '清除后将无法恢复。',
    gone: '已彻底清除。',
  },
);

export function ForgottenPage({ title }: { title: string }) {
  return (
    <Page title={title} about={useText(TEXT).about}>
      <ForUser>
        <Forgotten />
      </ForUser>
    </Page>
  );
}

function Forgotten() {
  const text = useText(TEXT);
  const { userId: user_id } = useSession();
  const { mutate } = useChange();
  const [erasing, setErasing] = useState<Forgetting>();
  const undo = (id: string) =>
    mutate(async (kinmem) => {
      await kinmem.call('POST /v1/forgotten/{id}/undo', { id, user_id });
      return text.undone;
    });

  return (
    <>
      <Paged
        pages={usePages('GET /v1/forgotten', { user_id })}
        empty={<Empty icon={IconEraser} title={text.none} next={text.noneNext} />}
      >
        {(rows) => (
          <Records
            rows={rows}
            columns={{
              [text.what]: (row) => <Words {...row} />,
              [text.when]: (row) => <Ago time={row.forgotten_at} />,
              [text.erased]: (row) => <Ago time={row.erased_at} />,
            }}
            actions={(row) => (
              <>
                <RowButton onClick={() => undo(row.id)}>{text.undo}</RowButton>
                <RowButton danger onClick={() => setErasing(row)}>
                  {text.erase}
                </RowButton>
              </>
            )}
          />
        )}
      </Paged>
      {erasing && (
        <ChangeDialog
          title={text.eraseTitle}
          action={text.erase}
          danger
          onClose={() => setErasing(undefined)}
          change={async (kinmem) => {
            await kinmem.call('DELETE /v1/forgotten/{id}', { id: erasing.id, user_id });
            return text.gone;
          }}
        >
          <Words {...erasing} />
          {text.eraseEffect}
        </ChangeDialog>
      )}
    </>
  );
}

function Words({ memories, passages }: Forgetting) {
  return (
    <Stack gap={2}>
      {[...new Set([...memories, ...passages])].slice(0, LINES_SHOWN).map((line, index) => (
        <Stored key={line} fw={index < Math.max(memories.length, 1) ? 500 : undefined} lineClamp={2}>
          {line}
        </Stored>
      ))}
    </Stack>
  );
}
