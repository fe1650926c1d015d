/** A group that matches any of the patterns in a list separated by white space. `~` is a space within a pattern. */
export function oneOf(list: TemplateStringsArray, ...parts: string[]): string {
  const patterns = String.raw(list, ...parts)
    .trim()
    .split(/\s+/);
  return `(?:${patterns.join('|').replaceAll('~', '\\x20')})`;
}

const whole = (pattern: string) => new RegExp(`^${pattern}$`, 'i');

export const HAN = String.raw`\u3400-\u9fff`;

/** Words that carry a sentence on, and so end a secret made of words. */
export const FUNCTION_WORD = whole(oneOf`
  an? the this that these those it its i me my mine you your yours we us our ours he his him she her they their them
  (?:i|it|that|what|there|here|let|you|we|they|he|she)'\w+ \w+n't dont cant cannot im
  is are was were be been being am has have had do does did will would can could should shall must may might
  and or but so if because since though although unless until while when where which who what whatever why how then
  than as at by for from in into of off on onto out over to under up with within without via per about after before
  behind below above between inside near next like not no never none nothing something anything also too very quite
  rather pretty really only just still now already always often usually probably maybe again anymore yet ever enough
  here there somewhere elsewhere all any some each every both either neither more most less much such same other
  please pls thanks thank sorry ok okay yes yeah yep nope sure um+ uh+ er hmm+ oh well btw lol right let remember
  keep today tomorrow yesterday tonight soon later once twice kind sort kinda way far absolutely definitely certainly
  exactly obviously basically actually currently unfortunately
`);

/** What is said of a secret, as opposed to what it is. */
export const DESCRIPTION = whole(oneOf`
  wrong (?:in)?correct (?:in)?valid weak(?:er)? strong(?:er)? long(?:er)? short(?:er)? (?:in)?secure (?:un)?safe good
  bad fine great terrible awful easy hard simple complex tricky difficult empty blank null nil undefined true false
  optional mandatory necessary important essential crucial critical unique random different identical similar new old
  stale due ready case (?:in)?sensitive case-(?:in)?sensitive private public confidential personal temporary permanent
  visible (?:un)?available (?:un)?known (?:un)?set reset sent kept held hidden written given taken gone lost forgotten
  stolen broken chosen shown read built put made done found left part numeric alphanumeric plain plain-?text clear
  useless obvious common standard default (?:in)?active dead live down auto(?:matic)? string str text number int
  boolean varchar char bytes? characters? chars? digits? letters? words? symbols? minimum maximum min max
  (?:requir|need|expir|stor|sav|hash|salt|encrypt|encod|chang|unchang|updat|rotat|shar|leak|compromis|generat|protect
  lock|block|disabl|enabl|reject|accept|revok|mask|redact|remov|us|reus|print|manag|provid|includ|attach|configur)ed
  missing getting becoming working failing expiring changing annoying confusing pending coming
  use make choose create enter try ensure avoid change check click go see ask wait hold hang give skip cancel stop help
  forgot forget got no-?one hello hi hey bye nah dunno unsure moment sec second minute
  managers? policy policies rules? field prompt hash(?:es|ing)? strength length box input screen page form generator sharing
  storage security expiry expiration rotation requirements? complexity history hint issues? problems? errors? changes? resets?
  protection authentication auth login recovery
  bcrypt scrypt argon vault keychain bitwarden lastpass keepass dashlane env
`);

export const isPlainSpeech = (word: string) => FUNCTION_WORD.test(word) || DESCRIPTION.test(word);

/** Names with a digit in them that turn up in talk about secrets. */
export const TECHNICAL_NAME = whole(oneOf`
  1password [2m]fa u2f fido2 oauth-?2\S* oidc auth0 (?:sha|md|aes|rsa|hs|rs|es|ed|utf|base|pkcs|x|ipv|wpa|tls|ssl|http)-?\d{1,5}(?:[.-]\w+)*
  argon2\w* pbkdf2\S* k[38]s s3 ec2 i18n log4j (?:win|windows|ios|macos|iphone|office|outlook|microsoft|vue|angular|react|postgres|mysql|redis|python|java|node|ubuntu|gpt)-?\d{1,3}\w?
  v\d+(?:\.\w+)* \d+(?:\.\d+){1,3}(?:[-:]\w+)? \d{1,5}(?:st|nd|rd|th|am|pm|s|m|h|d|k|[kmg]b|ghz|g|x) \d+000?(?:ms|s) \d{1,5}ms \d+\+?-?(?:char|digit|bit|byte|word|day|hour|min|month|year|factor|step)[a-z-]*
  \d{4}[-/]\d\d?[-/]\d\d?(?:t\S+)? \d\d?/\d\d?(?:/\d{2,4})? \d\d?:\d\d\S* \d\d?-\d\d? q[1-4]
`);

/** A value that says where a secret is: a variable, a template, a call, a path or a blank to fill in. */
export const REFERENCE = new RegExp(
  `^${oneOf`
    \$[{(].* \$[A-Z_][A-Z\d_]*$ \$[a-z_]+$ \$env:.* \{\{.* \{\w*\}?$ %\w+%$ %[sd]$ %\(.* <[\w~-]*>?$ [*xX.•_-]+$ \[[A-Za-z_~]*\]?$
    (?:os|process|env|ENV|import|config|settings|self|this|req|request|args|opts|options|secrets|vars?|System|user|data|form|props|z)[.[].*
    [A-Za-z_][A-Za-z_.]*(?:\(\)|\(['"].*|\([A-Za-z_.]*[,)]*$|\[['"].*|\[$) [a-z]+://.* (?:\x7e|\.{1,2})/.* /[\w.-]+/[\w./-]*$ [A-Z]:\\.*
    [\w./-]*\.(?:env|json|ya?ml|toml|txt|pem|key|conf|ini|md|[jt]sx?|py|sh|com|org|net|io|cn)$ [A-Z]+(?:_[A-Z]+)+$
    (?:your|YOUR|Your)[-_].*
  `}`,
);

/** Ends the text before a number or name that is openly something else. */
export const OTHER_LABEL = new RegExp(
  `${oneOf`
    \b${oneOf`
      ports? order invoice ticket issue pr bug tracking shipment parcel reference ref booking confirmation case serial isbn
      imei sku version build commit sha hash revision room flight line error status zip timestamp epoch trace transaction
      request job run user(?:name)? ssid host(?:name)? server branch bucket since year rfc iso
    `}s?(?:[~_]?(?:number|no\.?|id|name|code))?(?:~(?:is|was|are))?
    ${oneOf`端口 订单 单号 工单 快递 运单 流水 编号 版本 房间 航班 错误码 报错 返回 状态码 邮编 时间戳 用户名 工号 主机 尾号`}号?码?[是为]?
  `}[ :=#"]{0,4}$`,
  'i',
);

/** Starts the text after a number that is an amount or a date. */
export const UNIT = new RegExp(
  `^[ -]?${oneOf`
    ${oneOf`
      char(?:acter)?s? digits? bits? bytes? words? tokens? ms sec(?:ond)?s? min(?:ute)?s? hours? days? weeks? months? years?
      times users people iterations rounds requests lines points miles dollars euros pounds usd yuan
    `}\b % [个位次天年月元块秒分人条行万亿岁米](?![记别])
  `}`,
  'i',
);
