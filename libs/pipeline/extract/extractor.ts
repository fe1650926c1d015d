import { Injectable } from '@nestjs/common';
import { type Embedded, Embeddings } from '#libs/memory/index.js';
import { SECOND } from '#libs/platform/clock.js';
import { Database, type OwnerKey } from '#libs/platform/database/index.js';
import { Metering, type Payer, redactionRules, type Settings } from '#libs/tenancy/index.js';
import { isProposed, projectOf, type Weighed, weighReplacements } from '../reconcile/index.js';
import type { Batch, Extraction, Turn } from './candidate.js';
import { extractionFrom } from './model/answer.js';
import { findKnown } from './model/known.js';
import { extractionRequest, turnsPerCall } from './model/request.js';
import { extractByRules, isNoise } from './rules/index.js';

export interface Outcome extends Extraction {
  /** `rules`, or the language model's name. */
  origin: string;
  embedded: Embedded | null;
  weighed: Weighed;
}

export type Asker = OwnerKey & Payer & { settings: Settings; team: boolean };

/** Reads a batch, with the language model if there is one. It stores nothing but the tokens used. */
@Injectable()
export class Extractor {
  constructor(
    private readonly database: Database,
    private readonly embeddings: Embeddings,
    private readonly metering: Metering,
  ) {}

  /** How many of the leading turns it takes as one batch. */
  capacity(turns: Turn[]): number {
    return this.metering.model ? turnsPerCall(turns) : turns.length;
  }

  /** Throws if the model is paused or fails: the rules never stand in for it. `room` multiplies the answer's length. */
  async extract(asker: Asker, batch: Batch, room = 1): Promise<Outcome> {
    const model = this.metering.model && !isNoise(batch) ? this.metering.model : null;
    const tagger = this.embeddings.embedder?.tagger;
    const extraction = model ? await this.byModel(asker, batch, room) : await extractByRules(batch, tagger);
    const contents = extraction.candidates.map((each) => each.content);
    const embedded = await this.embeddings.tryEmbed(contents, 'document', 30 * SECOND);
    const said = extraction.candidates.map((reading) => {
      const heard = { reading, project: batch.project, team: asker.team };
      return { reading, project: projectOf(heard), proposed: isProposed(heard, asker.settings) };
    });
    const weighed = await weighReplacements(said, { database: this.database, key: asker, embedded, tagger });
    return { ...extraction, origin: model ?? 'rules', embedded, weighed };
  }

  private async byModel(asker: Asker, batch: Batch, room: number): Promise<Extraction> {
    const { tenantId, ownerId, settings } = asker;
    const known = await findKnown(this.database, { tenantId, ownerId }, batch);
    const answer = await this.metering.ask(asker, extractionRequest(batch, known, room));
    const byRules = await extractByRules(batch);
    return extractionFrom(answer, { batch, known, byRules, rules: redactionRules(settings) });
  }
}
