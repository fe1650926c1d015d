import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './console.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { setNonce } from 'get-nonce';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { LanguageProvider } from './language/language.js';
import { App } from './shell/app.js';
import { legibleColours, theme } from './shell/theme.js';

const { nonce } = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')!;
// For the style element that stops the page scrolling behind a dialog.
setNonce(nonce);

createRoot(document.getElementById('console')!).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={legibleColours}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <LanguageProvider>
        <Notifications position="top-center" />
        <App />
      </LanguageProvider>
    </MantineProvider>
  </StrictMode>,
);
