export { AddressPolicy, isPublicAddress } from './addresses.js';
export { Outbound, OutboundError, type OutboundRequest } from './outbound.js';
