import { Tabs } from '@mantine/core';
import { useSession } from '../api/session.js';
import { useText } from '../language/language.js';
import { Page } from '../parts/page.js';
import { ForUser } from '../shell/user-picker.js';
import { ContextTrial } from './context-trial.js';
import { DryRun } from './dry-run.js';
import { TEXT } from './text.js';

export function PlaygroundPage({ title }: { title: string }) {
  const { about, tabs } = useText(TEXT);
  const { mayWrite } = useSession();
  return (
    <Page title={title} about={about}>
      <ForUser>
        <Tabs defaultValue="context">
          <Tabs.List mb="md">
            <Tabs.Tab value="context">{tabs.context}</Tabs.Tab>
            {mayWrite && <Tabs.Tab value="extraction">{tabs.extraction}</Tabs.Tab>}
          </Tabs.List>
          <Tabs.Panel value="context">
            <ContextTrial />
          </Tabs.Panel>
          {mayWrite && (
            <Tabs.Panel value="extraction">
              <DryRun />
            </Tabs.Panel>
          )}
        </Tabs>
      </ForUser>
    </Page>
  );
}
