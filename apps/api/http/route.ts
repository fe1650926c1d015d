import { applyDecorators, HttpCode, RequestMapping, RequestMethod, SetMetadata } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBearerAuth, ApiBody, ApiConsumes, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';
import type { Role } from '#libs/tenancy/index.js';

export const ROUTE_RULE = Symbol('route rule');

export interface RouteRule {
  /** The least role that may call it. The operator's key opens only its own routes and those for `any` credential. */
  access: Role | 'operator' | 'any' | 'public';
  /** An admin's call is audited, unless the route records its act itself, or shows nothing of any user's. */
  audit?: 'itself' | 'never';
  /** Outside the tenant's request limit, so that a key which uses the limit up can still be found and revoked. */
  unlimited?: true;
}

export interface BodyRule {
  /** The media type of a body that the route reads itself, after the guard and with no limit on its size. */
  streamsIn?: string;
}

interface RouteOptions extends RouteRule, BodyRule {
  summary: string;
  status?: number;
  /** A further status with the same answer. */
  otherStatus?: number;
  answer?: z.ZodType;
  /** The media types of an answer that is a stream. */
  streamsOut?: string[];
}

const TEXT = { schema: { type: 'string' } } as const;
export const PROBLEM = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };

/** Declares a route, who may call it and what it answers. The guard refuses any route that lacks this. */
export function Route(
  line: `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`,
  {
    summary,
    answer,
    streamsIn,
    streamsOut,
    status = answer || streamsOut ? 200 : 204,
    otherStatus,
    ...rule
  }: RouteOptions,
): MethodDecorator {
  const [method, path] = line.split(' ') as [keyof typeof RequestMethod, string];
  const statuses = otherStatus ? [status, otherStatus] : [status];
  const content = status >= 400 ? PROBLEM : streamsOut && Object.fromEntries(streamsOut.map((type) => [type, TEXT]));
  return applyDecorators(
    RequestMapping({ method: RequestMethod[method], path }),
    HttpCode(status),
    SetMetadata(ROUTE_RULE, rule),
    ApiOperation({ summary, description: `Access: ${rule.access}.` }),
    ...statuses.map((each) => ApiResponse({ status: each, description: summary, standardSchema: answer, content })),
    ...(streamsIn ? [RouteConfig({ streamsIn }), ApiConsumes(streamsIn), ApiBody(TEXT)] : []),
    ApiResponse({ status: 'default', description: 'A problem', content: PROBLEM }),
    ...(rule.access === 'public' ? [] : [ApiBearerAuth()]),
  );
}
