import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import fastifyStatic from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { KinmemError } from '#libs/platform/errors.js';
import { packageFile } from '#libs/platform/package.js';

const BUILD = packageFile('dist', 'console');

/** The nonce is for the style elements that the component library writes. No script can use it. */
const policy = (nonce: string) =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

function notBuilt(): never {
  throw new KinmemError('not_found', 'The console has not been built. Run `npm run build`.');
}

/** The console keeps its place after the `#`, so one page and its assets are all that is served. */
export function serveConsole(app: NestFastifyApplication): void {
  const fastify = app.getHttpAdapter().getInstance();
  // Each asset's name holds a hash of its content.
  void fastify.register(fastifyStatic, { root: `${BUILD}/assets`, serve: false, immutable: true, maxAge: '1y' });
  fastify.get<{ Params: { file: string } }>('/assets/:file', ({ params }, reply) => reply.sendFile(params.file));
  fastify.get('/', async (_, reply) => {
    const page = await readFile(`${BUILD}/index.html`, 'utf8').catch(notBuilt);
    const nonce = randomBytes(16).toString('hex');
    return reply
      .type('text/html; charset=utf-8')
      .headers({
        'content-security-policy': policy(nonce),
        'cache-control': 'no-store',
        'cross-origin-opener-policy': 'same-origin',
        'referrer-policy': 'no-referrer',
        'x-content-type-options': 'nosniff',
      })
      .send(page.replaceAll('{nonce}', nonce));
  });
}
