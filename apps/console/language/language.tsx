import { useLocalStorage } from '@mantine/hooks';
import { createContext, type ReactNode, use, useEffect } from 'react';

export type Language = 'en' | 'zh';
export const LOCALES: Record<Language, string> = { en: 'en', zh: 'zh-CN' };

/** The English gives the shape, so a missing or surplus translation does not compile. */
export function catalogue<Messages>(en: Messages, zh: NoInfer<Messages>): Record<Language, Messages> {
  return { en, zh };
}

const Chosen = createContext<[Language, (language: Language) => void]>(['en', () => {}]);

export function LanguageProvider({ children }: { children: ReactNode }) {
  const [preferred, prefer] = useLocalStorage({
    key: 'kinmem-language',
    defaultValue: navigator.language,
    getInitialValueInEffect: false,
  });
  const language = preferred.startsWith('zh') ? 'zh' : 'en';
  useEffect(() => {
    document.documentElement.lang = LOCALES[language];
  }, [language]);
  return <Chosen value={[language, prefer]}>{children}</Chosen>;
}

export const useLanguage = () => use(Chosen);

export function useText<Messages>(messages: Record<Language, Messages>): Messages {
  return messages[useLanguage()[0]];
}

/** The API sends some codes as open strings. One that is not in the catalogue is shown as it came. */
export function nameOf(names: Record<string, string>, code: string): string {
  return Object.hasOwn(names, code) ? names[code]! : code;
}

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
