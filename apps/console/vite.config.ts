import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so that it also works behind a proxy that serves Kinmem under a path.
  base: './',
  resolve: { tsconfigPaths: true },
  // The API puts a fresh nonce here in each answer.
  html: { cspNonce: '{nonce}' },
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    // The content security policy allows no `data:` address.
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    // Every file of the libraries starts with "use client", which means nothing here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  server: { proxy: { '/v1': 'http://127.0.0.1:7420' } },
});
