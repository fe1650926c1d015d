import { callbackify } from 'node:util';
import { Injectable } from '@nestjs/common';
import passport from 'passport';
import type { FastifyRequest } from 'fastify';
import { ExtractJwt, Strategy } from 'passport-jwt';
import { type Caller, Credentials, ServiceKeys, TOKEN_ALGORITHM, TOKEN_ISSUER } from '#libs/tenancy/index.js';

/** Verifies Kinmem's own JWTs. It keeps its own strategy instances, not passport's global ones, which all servers in a process would share. */
@Injectable()
export class TokenStrategy {
  private readonly strategies: Strategy[];

  constructor(credentials: Credentials, serviceKeys: ServiceKeys) {
    this.strategies = serviceKeys.tokenSecrets.map(
      (secret) =>
        new Strategy(
          {
            jwtFromRequest: ExtractJwt.fromAuthHeaderAsBearerToken(),
            secretOrKey: secret,
            algorithms: [TOKEN_ALGORITHM],
            issuer: TOKEN_ISSUER,
            // `fromToken` checks it, against Kinmem's own clock.
            ignoreExpiration: true,
          },
          callbackify((payload: unknown) => credentials.fromToken(payload)),
        ),
    );
  }

  async authenticate(request: FastifyRequest): Promise<Caller | null> {
    for (const strategy of this.strategies) {
      const caller = await attempt(strategy, request);
      if (caller) return caller;
    }
    return null;
  }
}

function attempt(strategy: Strategy, request: FastifyRequest): Promise<Caller | false | undefined> {
  return new Promise((resolve, reject) => {
    const settle = (error: Error | null, caller?: Caller | false) => (error ? reject(error) : resolve(caller));
    // Passport writes a request's callbacks onto the instance that it is given. A shared one would swap callers.
    passport.authenticate(Object.create(strategy) as Strategy, { session: false }, settle)(request, undefined, reject);
  });
}
