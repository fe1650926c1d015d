import { Anchor, Button, Group, Stack, Tabs, Text } from '@mantine/core';
import { useState } from 'react';
import { useSession } from '../api/session.js';
import { NewKeyDialog } from '../keys/new-key-dialog.js';
import { catalogue, useText } from '../language/language.js';
import { Page, Section } from '../parts/page.js';
import { Copy } from '../parts/values.js';
import { snippets, type Way } from './snippets.js';

const TEXT = catalogue(
  {
    about: 'An assistant asks Kinmem for context before each model call, and sends it the turn afterwards.',
    first: '1. Give the assistant a key',
    firstAbout: 'Make one for each assistant. Its name is shown as the source of all that the assistant hears.',
    create: 'Create a key',
    filledIn: 'The new key is filled in below. Copy it before you leave this page, since it is not shown again.',
    second: '2. Plug it in',
    third: '3. See what it remembers',
    thirdAbout: 'A memory that is written directly appears at once, and one from a conversation within a minute.',
    toMemories: 'Open memories',
    reference: 'API reference',
    said: 'I am allergic to peanuts.',
    asked: 'What should I cook tonight?',
    hints: {
      HTTP: 'The first call stores a memory. The second gets the context for a question.',
      TypeScript: 'callModel is yours: it takes the messages, with the context added, and returns the reply.',
      Python: 'call_model is yours: it takes the messages and the context, and returns the reply.',
      'Claude Code': 'Run this in your repository, with a key that is bound to your user.',
      MCP: 'Add this to your MCP client, with a key that is bound to your user.',
    } satisfies Record<Way, string>,
  },
  {
    about: '助手在每次调用模型前向 Kinmem 获取上下文，结束后再把这一轮对话发回来。',
    first: '1. 为助手创建密钥',
    firstAbout: '每个助手使用单独的密钥。密钥的名称会显示为记忆的来源。',
    create: '创建密钥',
    filledIn: '新密钥已填入下方示例。离开本页后不再显示，请先复制保存。',
    second: '2. 接入',
    third: '3. 查看它记住了什么',
    thirdAbout: '直接写入的记忆会立即出现，从对话中提取的记忆会在一分钟内出现。',
    toMemories: '查看记忆',
    reference: 'API 文档',
    said: '我对花生过敏。',
    asked: '今晚做什么菜好？',
    hints: {
      HTTP: '第一个请求写入一条记忆，第二个请求获取某个问题的上下文。',
      TypeScript: 'callModel 由你实现：接收已加入上下文的消息，返回模型的回复。',
      Python: 'call_model 由你实现：接收消息和上下文，返回模型的回复。',
      'Claude Code': '在你的代码仓库中运行，密钥需绑定到你的用户。',
      MCP: '添加到 MCP 客户端的配置中，密钥需绑定到你的用户。',
    },
  },
);

export function ConnectPage({ title }: { title: string }) {
  return (
    <Page title={title} about={useText(TEXT).about}>
      <ConnectGuide />
    </Page>
  );
}

export function ConnectGuide() {
  const text = useText(TEXT);
  const { url } = useSession().kinmem;
  const [creating, setCreating] = useState(false);
  const [key, setKey] = useState<string>();
  const ways = Object.entries(snippets(url, key ?? 'YOUR_KEY', text.said, text.asked)) as [Way, string][];
  return (
    <>
      <Section
        title={text.first}
        about={text.firstAbout}
        actions={<Button onClick={() => setCreating(true)}>{text.create}</Button>}
      >
        {key && (
          <Text component="output" size="sm" fw={500}>
            {text.filledIn}
          </Text>
        )}
      </Section>
      <Section title={text.second}>
        <Tabs variant="pills" defaultValue="HTTP" keepMounted={false}>
          <Tabs.List>
            {ways.map(([way]) => (
              <Tabs.Tab key={way} value={way}>
                {way}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {ways.map(([way, snippet]) => (
            <Tabs.Panel key={way} value={way} pt="sm">
              <Stack gap="xs">
                <Group justify="space-between" gap="xs">
                  <Text size="sm" c="dimmed">
                    {text.hints[way]}
                  </Text>
                  <Copy value={snippet} />
                </Group>
                <pre className="code">{snippet}</pre>
              </Stack>
            </Tabs.Panel>
          ))}
        </Tabs>
      </Section>
      <Section title={text.third} about={text.thirdAbout}>
        <Group>
          <Anchor href="#/memories" size="sm">
            {text.toMemories}
          </Anchor>
          <Anchor href="docs" target="_blank" size="sm">
            {text.reference}
          </Anchor>
        </Group>
      </Section>
      {creating && <NewKeyDialog onCreated={setKey} onClose={() => setCreating(false)} />}
    </>
  );
}
