import { DateTime } from 'luxon';
import { type When, dayAt, dayOf, derive, monthsOf, nthWeekday } from './calendar.js';
import { lunarDate, solarTerm } from './lunar.js';
import { type Country, countryOf } from './regions.js';

type Holiday = (year: When) => When;

const onDate =
  (month: number, day: number): Holiday =>
  (year) =>
    dayOf(monthsOf(year, month), day);

const onWeekday =
  (month: number, nth: number, weekday: number): Holiday =>
  (year) =>
    nthWeekday(monthsOf(year, month), nth, weekday);

const daysFrom =
  (holiday: Holiday, days: number): Holiday =>
  (year) =>
    derive(holiday(year), ({ start, basis }) => dayAt(start.plus({ days }), basis));

const byCountry =
  (usual: Holiday, exceptions: Partial<Record<Country, Holiday>>): Holiday =>
  (year) =>
  (viewpoint) =>
    (exceptions[countryOf(viewpoint.instant)] ?? usual)(year)(viewpoint);

/** The Sunday after the Paschal full moon, by the Gregorian epact. */
const easter: Holiday = (year) =>
  derive(year, ({ start, basis }) => {
    const golden = start.year % 19;
    const century = Math.floor(start.year / 100);
    const days = (19 * golden + 15 + century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25)) % 30;
    const fullMoon = DateTime.utc(start.year, 3, 21).plus({
      day: days - (days === 29 || (days === 28 && golden > 10) ? 1 : 0),
    });
    return dayAt(fullMoon.plus({ day: 7 - (fullMoon.weekday % 7) }), basis);
  });

const thanksgiving = onWeekday(11, 4, 4);
const motheringSunday = daysFrom(easter, -21);
const springFestival = lunarDate(1, 1);

/** Each has its English names and its Chinese ones. A name comes before any shorter one that it starts with. */
const HOLIDAYS: [english: string, chinese: string, Holiday][] = [
  ["(?:chinese|lunar) new year'?s eve", '除夕夜?|大?年三十', daysFrom(springFestival, -1)],
  [
    "(?:chinese|lunar) new year(?:'?s day)?|spring festival",
    '春节(?!联欢|晚会)|农历新年|(?<![不经超通错去])过年(?![龄轻纪度级底会])',
    springFestival,
  ],
  ["new year(?:'?s)? eve|nye|hogmanay", '跨年夜', onDate(12, 31)],
  ["new year'?s(?: day)?|new year day|(?<=\\b(?:at|for|after|before) )new year", '元旦节?', onDate(1, 1)],
  ['(?:martin luther king|mlk),?(?: jr\\.?)? day', '', onWeekday(1, 3, 1)],
  ['australia day', '', onDate(1, 26)],
  ['groundhog day', '', onDate(2, 2)],
  ['waitangi day', '', onDate(2, 6)],
  ["(?:(?:st\\.?|saint) )?valentine'?s(?: day)?", '情人节', onDate(2, 14)],
  ["president'?s'? day|washington'?s birthday", '', onWeekday(2, 3, 1)],
  ['lantern festival', '元宵节|(?<=年的?)元宵', lunarDate(1, 15)],
  ['', '龙抬头', lunarDate(2, 2)],
  ["(?:international )?women'?s day", '(?:三八)?妇女节|三八节', onDate(3, 8)],
  ['', '植树节', onDate(3, 12)],
  ["(?:st\\.?|saint) (?:patrick|paddy)'?s(?: day)?", '', onDate(3, 17)],
  ['shrove tuesday|pancake (?:day|tuesday)|mardi gras', '', daysFrom(easter, -47)],
  ['ash wednesday', '', daysFrom(easter, -46)],
  ['mothering sunday', '', motheringSunday],
  ['palm sunday', '', daysFrom(easter, -7)],
  ['maundy thursday', '', daysFrom(easter, -3)],
  ['(?<!\\ba |very |really )good friday', '', daysFrom(easter, -2)],
  ['(?:easter|holy) saturday', '', daysFrom(easter, -1)],
  ['easter monday', '', daysFrom(easter, 1)],
  ['easter(?: sunday| day)?', '复活节', easter],
  ['pentecost|whit ?sunday', '', daysFrom(easter, 49)],
  ["april fool'?s'?(?: day)?", '愚人节', onDate(4, 1)],
  ['qingming(?: festival)?|tomb[ -]sweeping day', '清明节?(?!上河)', solarTerm('2000-04-04T19:32', 365.2422)],
  ['earth day', '地球日', onDate(4, 22)],
  ["(?:st\\.?|saint) george'?s day", '', onDate(4, 23)],
  ['arbor day', '', onWeekday(4, -1, 5)],
  ['anzac day', '', onDate(4, 25)],
  ["may day|(?:international )?workers'? day", '劳动节|五一(?:劳动节|节)?(?![路广])', onDate(5, 1)],
  ['', '(?:五四)?青年节', onDate(5, 4)],
  ['cinco de mayo', '', onDate(5, 5)],
  ["mother'?s'? day", '母亲节', byCountry(onWeekday(5, 2, 7), { britishIsles: motheringSunday })],
  ['memorial day', '', onWeekday(5, -1, 1)],
  ["children'?s day", '(?:六一)?儿童节', onDate(6, 1)],
  ['dragon boat festival', '端午节?', lunarDate(5, 5)],
  ["father'?s'? day", '父亲节', byCountry(onWeekday(6, 3, 7), { australasia: onWeekday(9, 1, 7) })],
  ['flag day', '', onDate(6, 14)],
  ['juneteenth', '', onDate(6, 19)],
  ['canada day', '', onDate(7, 1)],
  ['independence day', '', byCountry(onDate(7, 4), { india: onDate(8, 15) })],
  ['qixi(?: festival)?', '七夕节?', lunarDate(7, 7)],
  ['', '中元节', lunarDate(7, 15)],
  ['labou?r day', '', byCountry(onWeekday(9, 1, 1), { china: onDate(5, 1), india: onDate(5, 1) })],
  ['', '教师节', onDate(9, 10)],
  ['mid[ -]autumn (?:festival|day)|moon festival', '中秋节?', lunarDate(8, 15)],
  ['', '国庆节?(?!路)|十一(?=假期|长假|放假|黄金周)', onDate(10, 1)],
  ['double ninth festival', '重阳节?', lunarDate(9, 9)],
  ["columbus day|indigenous people'?s'? day", '', onWeekday(10, 2, 1)],
  ["hallowe'?en", '万圣[节夜]', onDate(10, 31)],
  ["all saints'? day", '', onDate(11, 1)],
  ['bonfire night|guy fawkes (?:night|day)', '', onDate(11, 5)],
  ["veteran'?s'? day|remembrance day|singles'? day", '双十一|双11|光棍节', onDate(11, 11)],
  ['thanks ?giving(?: day)?', '感恩节', byCountry(thanksgiving, { canada: onWeekday(10, 2, 1) })],
  ['black friday', '黑色星期五', daysFrom(thanksgiving, 1)],
  ['cyber monday', '', daysFrom(thanksgiving, 4)],
  ['', '冬至', solarTerm('2000-12-21T21:37', 365.2427)],
  ['(?:christmas|xmas) eve', '平安夜', onDate(12, 24)],
  ['(?:christmas|xmas)(?: day)?', '圣诞节?(?![树老])', onDate(12, 25)],
  ['boxing day', '', onDate(12, 26)],
  ['', '腊八节?(?![粥蒜])', lunarDate(12, 8)],
  ['', '(?<![大从较最])小年夜?(?![轻纪龄])', lunarDate(12, 23)],
];

const namedIn = (language: 0 | 1): Record<string, Holiday> =>
  Object.fromEntries(HOLIDAYS.filter((row) => row[language]).map((row) => [row[language], row[2]]));

export const ENGLISH_HOLIDAYS = namedIn(0);
export const CHINESE_HOLIDAYS = namedIn(1);
export const HOLIDAY_NAMES = `\\b(?:${Object.keys(ENGLISH_HOLIDAYS).join('|')})\\b|${Object.keys(CHINESE_HOLIDAYS).join('|')}`;
