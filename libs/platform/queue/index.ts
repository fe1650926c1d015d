export { Broker, type BrokerConnection } from './broker.js';
export {
  type Lane,
  LANE_CONCURRENCY,
  type RunningTask,
  sweepOf,
  TASK_LANES,
  type TaskHandler,
  type TaskKind,
} from './catalogue.js';
export { Dispatcher, READY } from './dispatcher.js';
export { TaskRunner } from './runner.js';
export { scheduleTask, type TaskRequest } from './schedule.js';
