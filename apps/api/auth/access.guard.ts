import { type CanActivate, createParamDecorator, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { KinmemError } from '#libs/platform/errors.js';
import {
  type Caller,
  Credentials,
  hasRole,
  looksLikeKey,
  readSignInToken,
  RequestLimit,
  ServiceKeys,
  unauthenticated,
} from '#libs/tenancy/index.js';
import { ROUTE_RULE, type RouteRule } from '../http/route.js';
import { TokenStrategy } from './token.strategy.js';

export type CallerRequest = FastifyRequest & { caller?: Caller };

export const Calling = createParamDecorator((_, context) => context.switchToHttp().getRequest<CallerRequest>().caller);

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly credentials: Credentials,
    private readonly tokens: TokenStrategy,
    private readonly serviceKeys: ServiceKeys,
    private readonly limit: RequestLimit,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { access, unlimited } = this.reflector.get<RouteRule>(ROUTE_RULE, context.getHandler());
    if (access === 'public') return true;
    const request = context.switchToHttp().getRequest<CallerRequest>();
    const credential = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? unauthenticated();

    if (this.serviceKeys.isOperators(credential)) {
      if (access === 'operator' || access === 'any') return true;
      throw new KinmemError('forbidden', "The operator's key opens only /v1/admin. Use a tenant's key.");
    }
    const caller = await this.callerOf(credential, request);
    if (access === 'operator') throw new KinmemError('forbidden', "This route needs the operator's key.");
    if (access !== 'any' && !hasRole(caller, access))
      throw new KinmemError('forbidden', `This route needs the ${access} role.`);
    if (!unlimited) await this.limit.count(caller);
    request.caller = caller;
    return true;
  }

  private async callerOf(credential: string, request: FastifyRequest): Promise<Caller> {
    if (looksLikeKey(credential)) return this.credentials.fromKey(credential);
    const signIn = readSignInToken(credential);
    if (signIn) return this.credentials.fromSignIn(signIn);
    return (await this.tokens.authenticate(request)) ?? unauthenticated();
  }
}
