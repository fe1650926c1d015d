import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { isFaithful } from '#libs/language/merge/index.js';
import { cleanText } from '#libs/language/text/index.js';
import type { Memory } from '#libs/platform/database/index.js';
import { Log } from '#libs/platform/log.js';
import { instructions, ModelFailure } from '#libs/platform/models/index.js';
import { Metering, ModelPaused } from '#libs/tenancy/index.js';
import { type Group, groupsOf, joinByRules, type Merge } from './fragments.js';

const REQUEST = {
  name: 'merge',
  system: instructions('merge'),
  schema: z.object({ sentence: z.string().nullable() }),
  maxTokens: 1000,
};

/** Words the merges of an owner's fragments: by the language model where its answer is faithful, else by rule. */
@Injectable()
export class Rewriting {
  constructor(
    private readonly metering: Metering,
    private readonly log: Log,
  ) {}

  async merges(topics: Memory[][]): Promise<Merge[]> {
    const { model } = this.metering;
    const rewritten: Merge[] = [];
    try {
      for (const parts of model ? topics.flatMap(groupsOf) : []) {
        const content = await this.rewrite(parts);
        if (content) rewritten.push({ parts, content, origin: model! });
      }
    } catch (error) {
      if (!(error instanceof ModelFailure || error instanceof ModelPaused)) throw error;
      this.log.warn({ reason: 'reason' in error ? error.reason : error.pause }, 'merging goes on without the model');
    }
    const taken = new Set(rewritten.flatMap(({ parts }) => parts));
    return [...rewritten, ...topics.flatMap((kindred) => joinByRules(kindred.filter((each) => !taken.has(each))))];
  }

  private async rewrite(parts: Group): Promise<string | null> {
    const { tenantId } = parts[0]!;
    const fragments = parts.map((part) => part.content);
    const prompt = JSON.stringify({ fragments });
    const { sentence } = await this.metering.ask({ tenantId, assistant: 'maintenance' }, { ...REQUEST, prompt });
    const content = cleanText(sentence ?? '').trim();
    const fits = content && content.length <= prompt.length;
    return fits && isFaithful(content, fragments) ? content : null;
  }
}
