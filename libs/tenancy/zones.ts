import { IANAZone } from 'luxon';
import type { Caller } from './caller.js';

/** A time as a caller wrote it. */
export interface Timestamp extends Date {
  /** Minutes ahead of UTC. */
  utcOffset?: number;
}

/** Only whole hours have zones of their own, so these stand for the other offsets. */
const PART_HOUR_ZONES =
  `Asia/Kolkata Asia/Kathmandu Asia/Tehran Asia/Kabul Asia/Yangon Australia/Darwin Australia/Adelaide
  Australia/Lord_Howe Australia/Eucla Pacific/Chatham Pacific/Marquesas America/St_Johns`.split(/\s+/);

/** An IANA name, since that is what a record's zone always is. Programs write UTC wherever their user is, so it says nothing. */
function zoneOfOffset(at: Timestamp | undefined): string | undefined {
  if (!at?.utcOffset) return undefined;
  const hours = at.utcOffset / 60;
  if (!Number.isInteger(hours))
    return PART_HOUR_ZONES.find((name) => IANAZone.create(name).offset(+at) === at.utcOffset);
  // These names have the opposite sign: Etc/GMT-11 is eleven hours ahead.
  return hours >= -12 && hours <= 14 ? `Etc/GMT${hours > 0 ? '-' : '+'}${Math.abs(hours)}` : undefined;
}

/** The zone of something said `at` a time. `known` is the one that was sent with it, or else the user's. */
export function zoneFor(caller: Caller, known: string | null | undefined, at?: Timestamp): string {
  return known ?? caller.tenantZone ?? zoneOfOffset(at) ?? caller.settings.timezone;
}
