import { Anchor, Box, Button, Group, Text } from '@mantine/core';
import { IconUserCircle } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useAnswer } from '../api/calls.js';
import { useSession } from '../api/session.js';
import { useLanguage, useText } from '../language/language.js';
import { Page } from '../parts/page.js';
import { Empty, Loaded } from '../parts/states.js';
import { ForUser } from '../shell/user-picker.js';
import { AddMemory } from './add-memory.js';
import { Conflicts } from './conflicts.js';
import { Subject } from './subject.js';
import { TEXT } from './text.js';

const MOST_IN_SECTION = 50;

export function ProfilePage({ title }: { title: string }) {
  return (
    <Page title={title} about={useText(TEXT).about}>
      <ForUser>
        <Profile />
      </ForUser>
    </Page>
  );
}

function Profile() {
  const text = useText(TEXT);
  const { userId: user_id, mayWrite } = useSession();
  const [language] = useLanguage();
  const [limit, setLimit] = useState<number>();
  const profile = useAnswer('GET /v1/profile', { user_id, language, limit }, { placeholderData: keepPreviousData });
  return (
    <>
      {mayWrite && <AddMemory />}
      <Loaded from={profile}>
        {({ sections, left_out }) => (
          <>
            {!sections.length && <Empty icon={IconUserCircle} title={text.none} next={text.noneNext} />}
            <Conflicts memories={sections.flatMap(({ memories }) => memories)} />
            <Box className="subjects">
              {sections.map((section) => (
                <Subject key={section.memories[0]!.id} {...section} />
              ))}
            </Box>
            {left_out > 0 && (
              <Group gap="sm">
                <Text size="sm" c="dimmed">
                  {text.leftOut(left_out)}
                </Text>
                {!limit && sections.some((section) => section.left_out) && (
                  <Button variant="default" size="xs" onClick={() => setLimit(MOST_IN_SECTION)}>
                    {text.showMore}
                  </Button>
                )}
                <Anchor href="#/memories" size="sm">
                  {text.seeAll}
                </Anchor>
              </Group>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
