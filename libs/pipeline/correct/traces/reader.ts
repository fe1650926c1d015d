import type { Message, Statement, Summary, WorkingNote } from '#libs/platform/database/index.js';
import { joined, type Similarity, type TraceFinder } from './finder.js';
import type { Nearness } from './judge.js';
import { sentencesIn, type Stretch, type Voice } from './sentence.js';
import { isAfter, isSameTurn, type KeptMemory, type Target, type Turn } from './target.js';
import { type Cut, fieldsOf } from './texts.js';

/** A longer reply to a request to forget has gone on to something else. */
const LONGEST_ACKNOWLEDGEMENT = 300;

export interface Reply {
  message: Message;
  /** The external id of the user's turn before it. */
  answers: string | null;
  closely: boolean;
}

const voiceOf = ({ role, name }: Message): Voice =>
  role === 'user' || role === 'assistant' ? { role, speaker: name } : { role: 'record' };

const hasCut = ({ stretches }: Cut) => stretches.some((each) => each.length);

/** Decides what a removal takes from each record, by where the record stands in its conversation and in time. */
export class TraceReader {
  /** Grows as turns that state the fact are found, since their replies are echoes too. */
  readonly sources: Turn[];
  /** The memories that stay although they say the fact. */
  private readonly stating: KeptMemory[];
  /** The sessions in which the user has said it anew. */
  private readonly restatedIn = new Set<string>();

  constructor(
    private readonly target: Target,
    readonly finder: TraceFinder,
    kept: KeptMemory[],
  ) {
    this.sources = [...target.sources];
    this.stating = kept.filter(({ content }) => finder.isStatedIn(content));
  }

  /** Give each session's messages in order. */
  inMessages(replies: Reply[], similarity: Similarity): Cut[] {
    const cuts = replies.map(({ message: row, ...reply }): Cut => {
      return { kind: 'message', row, stretches: [this.inMessage({ message: row, ...reply }, similarity)] };
    });
    return cuts.filter(hasCut);
  }

  inSummaries(summaries: { row: Summary; closely: boolean }[], similarity: Similarity): Cut[] {
    const cuts = summaries
      .filter(({ row }) => !this.isRestated(row.sessionId) || row.saidAt < new Date(this.since))
      .map(({ row, closely }): Cut => {
        const setting = { role: 'record', nearness: this.nearnessOf(row.sessionId), closely } as const;
        const fields = fieldsOf({ kind: 'summary', row });
        return {
          kind: 'summary',
          row,
          stretches: fields.map((text) => this.finder.find({ ...setting, text }, similarity)),
        };
      });
    return cuts.filter(hasCut);
  }

  inQuotes(statements: Statement[], similarity: Similarity): Cut[] {
    const cuts = statements
      .filter(({ memoryId, receivedAt }) => !this.stating.some(({ id }) => id === memoryId) && !this.isNew(receivedAt))
      .map((row): Cut => {
        const isSource = this.isSource({ sessionId: row.sessionId ?? '', externalId: row.messageId ?? '' });
        const passage = { text: row.quote ?? '', role: 'user', nearness: isSource ? 'session' : 'far' } as const;
        return { kind: 'statement', row, stretches: [this.finder.find(passage, similarity)] };
      });
    return cuts.filter(hasCut);
  }

  /** A note is a bare value with no sentence around it, so it is read as a reply would be. */
  inNotes(notes: WorkingNote[], similarity: Similarity): WorkingNote[] {
    return notes.filter(({ key, value, sessionId, writtenAt }) => {
      if (this.isRestated(sessionId) && writtenAt >= new Date(this.since)) return false;
      const text = `${key.replaceAll('_', ' ')}: ${value}`;
      return this.finder.find({ text, role: 'record', nearness: 'reply' }, similarity).length > 0;
    });
  }

  private inMessage({ message, answers, closely }: Reply, similarity: Similarity): Stretch[] {
    const { sessionId, content: text, role } = message;
    const { request } = this.target;
    const asked = role !== 'user' && answers !== null ? { sessionId, externalId: answers } : null;
    const answersRequest = request && asked && isSameTurn(asked, request);
    if (answersRequest && request.alone && role === 'assistant' && text.length <= LONGEST_ACKNOWLEDGEMENT)
      return joined(text, sentencesIn(text));

    if (!answersRequest && (request ? isAfter(message, request) : this.isNew(message.receivedAt))) {
      if (role === 'user' && this.finder.isStatedIn(text)) this.restatedIn.add(sessionId);
      if (role === 'user' || this.isRestated(sessionId)) return [];
    }
    const isReply = asked !== null && role === 'assistant' && this.isSource(asked);
    const nearness = isReply ? 'reply' : this.nearnessOf(sessionId);
    const found = this.finder.find({ ...voiceOf(message), text, nearness, closely: closely || isReply }, similarity);
    if (role === 'user' && !this.isSource(message) && found.length && this.finder.isStatedIn(text))
      this.sources.push({ sessionId, externalId: message.externalId });
    return found;
  }

  private get since(): string {
    return this.target.request?.saidAt ?? this.target.at;
  }

  private isNew(receivedAt: Date): boolean {
    return receivedAt > new Date(this.target.at);
  }

  private isRestated(sessionId: string): boolean {
    return this.restatedIn.has(sessionId) || this.stating.some(({ lastSeenAt }) => lastSeenAt >= new Date(this.since));
  }

  private isSource(turn: Turn): boolean {
    return this.sources.some((source) => isSameTurn(source, turn));
  }

  private nearnessOf(sessionId: string): Nearness {
    return this.sources.some((source) => source.sessionId === sessionId) ? 'session' : 'far';
  }
}
