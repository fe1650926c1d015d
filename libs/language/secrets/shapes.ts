import { type Kind, type Span, MASK, before, matches, rangeOf } from './spans.js';
import { OTHER_LABEL, REFERENCE, oneOf } from './vocabulary.js';

const VENDOR_TOKEN = oneOf`
  ${oneOf`
    gh[pousr]_ github_pat_ gl(?:pat|rt|dt|ptt|sa|c)[-_] xox[a-z]- xapp- [srp]k_(?:live|test)_ whsec_ npm_ pypi- hf_ gsk_ r8_ xai-
    pplx- dckr_pat_ do[opr]_v1_ shp(?:at|ss|ca|pa)_ sq0[a-z]{3}- lin_api_ ntn_ sbp_ sntry[su]_ nfp_ pul- PMAK- NRAK- tskey-
    ATATT GOCSPX- AGE-SECRET-KEY-
  `}(?=[\w-]{0,40}[A-Z\d])[\w=-]{12,}
  sk[-_](?=[\w-]{0,60}[A-Z\d])[\w-]{12,}
  (?:SG|hv[sbr]|ya29|dp\.[a-z]{2})\.[\w-]{16}[\w.-]*(?<!\.)
  (?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{12,} AIza[\w-]{20,} (?:LTAI|AKID|AKLT)[A-Za-z\d]{12,} (?:SK|dapi|key-)[a-f\d]{32} km_[a-f\d]{64}
  \d{8,10}:AA[\w-]{30,} eyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]+){0,3}
`;

const WEBHOOK_PATH = oneOf`
  hooks\.slack\.com/\w{1,12}/ discord(?:app)?\.com/api/webhooks/ /bot/v2/hook/ webhook\.office\.com/
`;

const SECRET_PARAMETER = oneOf`
  [\w-]{0,24}(?:token|secret|password|signature|credential|api[_-]?key|access[_-]?key) key sig sign pwd pass auth jwt
  session(?:_?id)? sid otp code(?==[\w%./-]{12})
`;

const PASSWORD_FLAG = oneOf`
  \b(?:mysql\w{0,6}|mariadb)\b[^\n]{0,160}?~-p
  \b(?:sshpass|mongo\w{0,7}|(?:docker|podman|az|helm~registry)~login)\b[^\n]{0,160}?~-p~?
  \bredis-cli\b[^\n]{0,160}?~-a~ \bsqlcmd\b[^\n]{0,160}?~-P~ \b(?:unzip|zip)~-P~
  \b(?:curl|wget|http)\b[^\n]{0,200}?~(?:-u|--user|--auth)[~=]?['"]?[^\s:]{0,64}:
  \b(?:requirepass|masterauth)~ \bsqlplus~\w{1,32}/ \bhtpasswd~-\w{0,3}b\w{0,3}~\S{1,80}~\S{1,40}~
`;

const pattern = (source: string, flags = 'i') => new RegExp(source, `dg${flags}`);
const raw = String.raw;

/** Secrets that their own form, or the syntax around them, gives away. */
const SHAPES: [Kind, RegExp][] = [
  ['key', pattern(raw`-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----[^]*?(?:-----END [A-Z ]{1,40}-----|$)`)],
  ['token', pattern(`(?<![A-Za-z\\d])(?<![\\w-]{2}[_-](?=eyJ))${VENDOR_TOKEN}`, '')],
  ['token', pattern(raw`${WEBHOOK_PATH}(?<value>[\w/@-]{8,})`)],
  ['token', pattern(raw`[?&#]${SECRET_PARAMETER}=(?<value>[\w%.~+/=!*@$-]{4,})`)],
  [
    'token',
    pattern(
      raw`authorization["']?[ :=,]{1,4}["']?(?:[a-z-]{3,12} )?(?<value>(?=[a-z]{0,60}[\d_=.-]\S|[a-z]{16}|(?<=basic |bearer )[a-z]{8})[\w.~+/=:-]{6,})`,
    ),
  ],
  ['token', pattern(raw`\b[Bb]earer (?<value>(?=[a-z-]{0,60}[\dA-Z_]\w|[a-z]{16})[\w.~+/=-]{8,})`, '')],
  [
    'token',
    pattern(
      raw`(?:\bcookies?["']? ?(?:[:=是]|is) ?|--cookie | -b )["']?(?<value>[\w.-]{1,64}=[^\s;'"，。]+(?:; ?[\w.-]{1,64}=[^\s;'"，。]+){0,64})`,
    ),
  ],
  ['token', pattern(raw`\bhttps?://(?<value>[\w-]{20,200})@`)],
  ['password', pattern(raw`://[^\s:/]{0,64}:(?!\d{1,5}[/?])(?<value>[^\s，。]{1,128})@(?=[\w[])`)],
  [
    'password',
    pattern(raw`(?:\b\w{1,32}:(?=\S{1,64}@(?:tcp|unix)\()|jdbc:oracle:\w{1,8}:\w{1,32}/)(?<value>\S{1,64})@`),
  ],
  [
    'password',
    pattern(raw`${PASSWORD_FLAG}["']?(?<value>(?<=")[^"\n]{1,128}|(?<=')[^'\n]{1,128}|[!#-&(-,.-~][!#-&(-~]*)`, ''),
  ],
  ['password', pattern(raw`(?:auth ?= ?|basic_?auth)\( ?["'][^"'\n]{1,64}["'], ?["'](?<value>[^"'\n]{1,128})`)],
  ['password', pattern(raw`\bidentified (?:with \w{1,32} )?by ["'](?<value>[^"'\n]{1,128})`)],
  ['password', pattern(raw`\$(?:2[aby]|argon2i?d?|[156y]|apr1)\$[\w$./+=,]{20,}`)],
];

/** Tags may nest, and one left open hides the rest of the text. */
function privateSections(text: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const tag of matches(/< ?(\/?) ?private(?:\s[^<>]{0,80})?>/gi, text)) {
    if (!tag[1]) {
      if (depth++ === 0) spans.push({ start: tag.index, end: text.length, kind: 'private' });
    } else if (depth > 0 && --depth === 0) spans.at(-1)!.end = rangeOf(tag).end;
  }
  return spans;
}

const PUBLIC_BLOB = /(?:base64,|ssh-\w+ |nistp\d+ |sha\d+[-:]|[\w/][.:?=&#]|\bid[ :="]{1,4})$/i;

/** Random base64 changes between lower case, upper case and digits far more often than a name in camel case does. */
function looksRandom(word: string): boolean {
  if (!/\d/.test(word) || !/[a-z]/.test(word) || !/[A-Z]/.test(word) || /^(?:sha\d+-|\/)/.test(word)) return false;
  const pieces = word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)!;
  const inWords = pieces.filter((piece) => /^[A-Z]?[a-z]{4,}$/.test(piece)).join('').length;
  return pieces.length > word.length / 3.5 && inWords < word.length * 0.4 && !/^[\da-f-]+$/i.test(word);
}

function randomStrings(text: string): Span[] {
  return matches(/(?<![\w+/-])[\w+/-]{24,256}(?![\w+/-]|\.\w)={0,2}/g, text)
    .filter(({ 0: word, index }) => {
      const lead = before(text, index);
      return looksRandom(word) && !PUBLIC_BLOB.test(lead) && !OTHER_LABEL.test(lead);
    })
    .map((match) => ({ ...rangeOf(match), kind: 'token' }));
}

/** "Issue#1234", "Recall@10", "Windows11!", `Outer$Inner1`, "My%20Notes", "3*Width". */
const NAME_WITH_SYMBOL =
  /^\w+(?:#\d+|@v?\d\d?)$|^\d*[A-Za-z_]+\d*[A-Za-z]?[!*%]+$|^[\w$]+$|%[\dA-F]{2}|^[\w*^]+$|^\w{1,3}&/;

/** Both cases, a digit and a symbol are what password rules demand, and next to nothing else has all four. */
function rulePasswords(text: string): Span[] {
  return matches(
    /(?<=^|[^!-~]|\b[a-z]{3,16}\/)(?=\w{0,24}[!@#$%^&*])[A-Za-z\d][\w!@#$%^&*]{7,31}(?![!-~]{2}|[^\s.,;\u0080-\uffff])/g,
    text,
  )
    .filter(
      ({ 0: word }) => /[a-z]/.test(word) && /[A-Z]/.test(word) && /\d/.test(word) && !NAME_WITH_SYMBOL.test(word),
    )
    .map((match) => ({ ...rangeOf(match), kind: 'password' }));
}

export function findShapes(text: string): Span[] {
  const shaped = SHAPES.flatMap(([kind, shape]) =>
    matches(shape, text)
      .filter(({ groups }) => !groups || !(REFERENCE.test(groups.value!) || groups.value!.startsWith(MASK)))
      .map((match) => ({ ...rangeOf(match), kind })),
  );
  return [...privateSections(text), ...shaped, ...randomStrings(text), ...rulePasswords(text)];
}
