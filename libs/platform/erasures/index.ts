export { type Blanking, type DetailsOf, type Erased, type ErasureEntry, hashOfId } from './entry.js';
export { ErasureRecord } from './erasure-record.js';
export { findOutstanding } from './outstanding.js';
export { RecordFile, recordPath, recordsIn } from './record-file.js';
