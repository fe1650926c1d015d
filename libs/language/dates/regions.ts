// The speaker's zone is the only sign of where they are.
import type { DateTime } from 'luxon';

const SOUTH_AMERICA = 'America/(?:Argentina|Buenos_Aires|Sao_Paulo|Santiago|Montevideo|Asuncion|La_Paz|Lima)';
const SOUTHERN = new RegExp(
  `^(?:Australia/|Pacific/(?:Auckland|Chatham|Fiji)|Africa/(?:Johannesburg|Maputo|Harare|Windhoek|Gaborone|Lusaka)|${SOUTH_AMERICA})`,
  'i',
);
const DAY_FIRST = new RegExp(
  `^(?:Europe/|Africa/|Australia/|Pacific/Auckland|Asia/(?:Kolkata|Calcutta|Karachi|Dhaka|Dubai|Jakarta|Bangkok|Singapore)|America/(?:Mexico_City|Bogota)|${SOUTH_AMERICA})`,
  'i',
);

export const isSouthern = ({ zoneName }: DateTime) => SOUTHERN.test(zoneName ?? '');
export const writesDayFirst = ({ zoneName }: DateTime) => DAY_FIRST.test(zoneName ?? '');

/** Where a holiday falls on another day than in the United States. */
const COUNTRIES = {
  britishIsles: /^Europe\/(?:London|Dublin)/i,
  australasia: /^(?:Australia\/|Pacific\/Auckland)/i,
  canada: /^America\/(?:Toronto|Montreal|Vancouver|Edmonton|Winnipeg|Regina|Halifax|St_Johns)/i,
  india: /^Asia\/(?:Kolkata|Calcutta)/i,
  china: /^Asia\/(?:Shanghai|Hong_Kong|Taipei|Singapore)/i,
};
export type Country = keyof typeof COUNTRIES | 'other';

export const countryOf = ({ zoneName }: DateTime): Country =>
  (Object.entries(COUNTRIES).find(([, zones]) => zones.test(zoneName ?? ''))?.[0] ?? 'other') as Country;
