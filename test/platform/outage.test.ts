import { expect, test } from 'vitest';
import { isOutage } from '#libs/platform/database/index.js';

const ofRawQuery = (cause: object) =>
  Object.assign(new Error('Raw query failed'), { code: 'P2010', meta: { driverAdapterError: { cause } } });

test.each([
  ['a socket that is reset under a raw query', ofRawQuery({ kind: 'ConnectionClosed' }), true],
  [
    'a shutdown during a commit',
    new Error('terminating', { cause: { kind: 'postgres', originalCode: '57P01' } }),
    true,
  ],
  ['a mistake in a raw query', ofRawQuery({ kind: 'postgres', originalCode: '42601' }), false],
])('whether %s is an outage', (_, error, expected) => expect(isOutage(error)).toBe(expected));
