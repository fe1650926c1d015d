import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { FastifyRequest } from 'fastify';
import { KinmemError } from '#libs/platform/errors.js';

/** A route with no query schema has nothing else to refuse a field such as `?dry_run=true`. */
@Injectable()
export class NoQueryGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const [field] = Object.keys(request.query ?? {});
    if (field === undefined || !request.routeOptions.url?.startsWith('/v1/')) return true;
    const parameters = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), context.getHandler().name) as
      object | undefined;
    if (Object.keys(parameters ?? {}).some((name) => name.startsWith(`${RouteParamtypes.QUERY}:`))) return true;
    throw new KinmemError('invalid_request', `${field.slice(0, 100)}: this route takes no query`);
  }
}
