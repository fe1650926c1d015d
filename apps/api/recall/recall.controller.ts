import { Body, Controller } from '@nestjs/common';
import type { z } from 'zod';
import { Contexts } from '#libs/pipeline/inject/index.js';
import { Search } from '#libs/pipeline/recall/index.js';
import { actForUser, type Caller } from '#libs/tenancy/index.js';
import { Calling } from '../auth/access.guard.js';
import { camelCased } from '../http/fields.js';
import { Route } from '../http/route.js';
import {
  contextAnswer,
  contextRequest,
  previewAnswer,
  searchAnswer,
  searchRequest,
  showContextPreview,
  showSearch,
} from './recall.wire.js';

@Controller()
export class RecallController {
  constructor(
    private readonly searching: Search,
    private readonly contexts: Contexts,
  ) {}

  @Route('POST /v1/search', {
    access: 'reader',
    summary: 'Search memories, summaries and messages',
    answer: searchAnswer,
  })
  async search(
    @Calling() caller: Caller,
    @Body({ schema: searchRequest }) { user_id, ...body }: z.infer<typeof searchRequest>,
  ) {
    return showSearch(await this.searching.search(actForUser(caller, user_id), camelCased(body)));
  }

  @Route('POST /v1/context', {
    access: 'reader',
    summary: 'Get the block to put before a model call',
    answer: contextAnswer,
  })
  async getContext(
    @Calling() caller: Caller,
    @Body({ schema: contextRequest }) { user_id, ...body }: z.infer<typeof contextRequest>,
  ) {
    const { items, suggestedProject, ...block } = await this.contexts.build(
      actForUser(caller, user_id),
      camelCased(body),
    );
    return { ...block, items: items.map(({ source, id }) => ({ source, id })), suggested_project: suggestedProject };
  }

  @Route('POST /v1/context/preview', {
    access: 'reader',
    summary: 'See a context and why each item is in it, marking nothing as used',
    answer: previewAnswer,
  })
  async previewContext(
    @Calling() caller: Caller,
    @Body({ schema: contextRequest }) { user_id, ...body }: z.infer<typeof contextRequest>,
  ) {
    return showContextPreview(await this.contexts.preview(actForUser(caller, user_id), camelCased(body)));
  }
}
