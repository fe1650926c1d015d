import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { TokenUsage } from '../models/index.js';

const REQUEST_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30];
const WORK_BUCKETS = [0.01, 0.05, 0.25, 1, 2.5, 10, 30, 60, 120, 300];

/** Every metric of one process. A label never holds a tenant, a user or anything that a caller chose. */
export class Metrics {
  readonly registry = new Registry();

  readonly requests = this.histogram('request_seconds', 'Time to answer', REQUEST_BUCKETS, 'method', 'route', 'status');
  readonly degradedAnswers = this.counter('degraded_answers_total', 'Answers from keywords alone', 'route');
  readonly hiddenFailures = this.counter('hidden_failures_total', 'Failures that no status shows', 'route');
  readonly tasks = this.histogram('task_seconds', 'Time to run a task', WORK_BUCKETS, 'kind', 'outcome');
  readonly modelCalls = this.histogram('model_call_seconds', 'Time of a model call', WORK_BUCKETS, 'model', 'outcome');
  private readonly modelTokens = this.counter('model_tokens_total', 'Tokens that models took', 'model', 'direction');

  readonly up = this.gauge('part_up', 'Whether this process finds the part working', 'part');
  readonly workers = this.gauge('workers', 'Workers that can take jobs');
  readonly messages = this.gauge('unextracted_messages', 'Messages that wait for extraction or failed it', 'state');
  readonly oldestMessage = this.gauge('oldest_waiting_message_seconds', 'Age of the oldest message to be extracted');
  readonly oldestTask = this.gauge('oldest_due_task_seconds', 'Longest that a due task has waited', 'kind');

  countTokens(model: 'language' | 'proxy', { input, output }: TokenUsage): void {
    this.modelTokens.inc({ model, direction: 'input' }, Math.max(0, input));
    this.modelTokens.inc({ model, direction: 'output' }, Math.max(0, output));
  }

  private counter<Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> {
    return new Counter({ ...this.entry(name, help), labelNames });
  }

  private gauge<Label extends string = never>(name: string, help: string, ...labelNames: Label[]): Gauge<Label> {
    return new Gauge({ ...this.entry(name, help), labelNames });
  }

  private histogram<Label extends string>(name: string, help: string, buckets: number[], ...labelNames: Label[]) {
    return new Histogram({ ...this.entry(name, help), buckets, labelNames });
  }

  private entry(name: string, help: string) {
    return { name: `kinmem_${name}`, help, registers: [this.registry] };
  }
}
