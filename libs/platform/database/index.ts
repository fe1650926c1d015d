export { v7 as newId } from 'uuid';
export { Database, type Query, type Transaction } from './database.js';
export * from './generated/client.js';
export { openDatabase } from './open.js';
export { isOutage } from './outage.js';
export { byId, newestFirst, newestPage, type Page, type PageRequest, toPage } from './page.js';
export { QuietClient } from './quiet-client.js';
export { type Access, DIRECTORY, type OwnerKey, ownerKey, type Scope, TEAM, wholeTenant } from './scope.js';
export { Watchdog } from './watchdog.js';
