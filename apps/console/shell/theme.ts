import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const CHINESE = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC"';

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 8,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: `"Inter Variable", ${CHINESE}, sans-serif`,
  fontFamilyMonospace: `ui-monospace, Menlo, Consolas, "Liberation Mono", ${CHINESE}, monospace`,
  headings: { fontWeight: '600' },
  components: {
    Badge: {
      defaultProps: {
        variant: 'light',
        radius: 'sm',
        tt: 'none',
        fw: 500,
        fz: 'xs',
        px: 6,
        lts: 0,
        miw: 'max-content',
      },
    },
    ActionBar: { defaultProps: { shadow: 'lg', zIndex: 150, bd: '1px solid indigo.4' } },
    Paper: { defaultProps: { withBorder: true } },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'description', 'error'] } },
  },
});

/** Mantine's own muted and tinted text falls short of WCAG's contrast of 4.5. */
export const legibleColours: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#5c636b',
    '--mantine-color-placeholder': '#6c737b',
    '--mantine-color-error': '#c92a2a',
    '--mantine-color-red-text': '#c92a2a',
    '--mantine-color-red-light-color': '#b02020',
    '--mantine-color-teal-light-color': '#066649',
    '--mantine-color-orange-light-color': '#a33508',
  },
  dark: {
    '--mantine-color-dimmed': '#a8a8a8',
    '--mantine-color-placeholder': '#9c9c9c',
    '--mantine-color-error': '#ff8787',
    '--mantine-color-gray-light': '#3b3b3b',
    '--mantine-color-anchor': '#91a7ff',
  },
});
