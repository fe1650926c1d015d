import { ActionIcon, Button, Group, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconLanguage, IconMoon, IconSun } from '@tabler/icons-react';
import { LOCALES, useLanguage, useText } from '../language/language.js';
import { TEXT } from './text.js';

export function Preferences() {
  const text = useText(TEXT);
  const [language, setLanguage] = useLanguage();
  const other = language === 'en' ? 'zh' : 'en';
  const { toggleColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme() === 'dark';
  return (
    <Group gap={6} wrap="nowrap">
      <Button
        variant="default"
        size="xs"
        lang={LOCALES[other]}
        leftSection={<IconLanguage size={16} />}
        onClick={() => setLanguage(other)}
      >
        {text.otherLanguage}
      </Button>
      <ActionIcon
        variant="default"
        size={30}
        aria-label={dark ? text.toLight : text.toDark}
        onClick={toggleColorScheme}
      >
        {dark ? <IconSun size={16} /> : <IconMoon size={16} />}
      </ActionIcon>
    </Group>
  );
}
