export { Health, PARTS, type Part } from './health.js';
export { Heartbeat } from './heartbeat.js';
export { Metrics } from './metrics.js';
export { Readings } from './readings.js';
