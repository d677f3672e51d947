const MARK = '[REDACTED]';

const SECRET_NAME = String.raw`(?:passw(?:or)?d|passphrase|passcode|pwd|secret|token|credentials?|(?:api|app|access|secret|private|client|consumer|subscription|license|auth|signing|encryption)[_. -]?key|session[_-]?id|jwt|otp|(?<![a-z])(?:pass|auth))(?:[_-]?(?:value|hash|id|string|text|confirm(?:ation)?|again|repeat|\d))?`;
const QUOTE = String.raw`\\{0,3}["']`;
/**
 * A quoted value may be JSON inside a logged string, and the line may be cut before its end. An
 * object or a list takes the rest of the line.
 */
const VALUE = String.raw`\\"(?:(?!\\").)*(?:\\")?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[{[](?!REDACTED\]).*|[^\s&]+`;

/** The first group stays, and the rest is the secret. Each rule starts at a word, so it runs in linear time. */
const RULES: RegExp[] = [
  // A header's value has spaces and semicolons in it, so the whole line goes.
  new RegExp(
    String.raw`((?:authorization|cookie)s?(?:${QUOTE})?(?:[ \t]{0,20}[:=][ \t]*|[ \t]+(?=basic|bearer|digest|\S{0,200}[\d=])))\S.*`,
    'gi',
  ),
  /(\b(?:bearer[ \t]+|basic[ \t]+(?=[\w+/]{12})))[\w.~+/=-]{6,}/gi,
  new RegExp(
    String.raw`(${SECRET_NAME}(?:${QUOTE})?[ \t]{0,20}(?:=>|->|%3D|[:=])[ \t]*)(?:${VALUE})`,
    'gi',
  ),
  // Without a separator, prose such as "token expired" is told from a value by a quote or a digit.
  new RegExp(
    String.raw`(${SECRET_NAME}[ \t]{1,20}(?:is )?)(?=${QUOTE}|\S{0,200}[\d_-]|\S{16})(?:${VALUE})`,
    'gi',
  ),
  // XML, as in <password>…</password> and in shared preferences.
  new RegExp(String.raw`(${SECRET_NAME}"?(?:>|[ ]value="))[^<"\n]+`, 'gi'),
  // A log puts its own prefix before each line of a key.
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?:(?!-----END)[^]){0,20000}/g,
  /(:)APA91b[\w-]{20,}/g,
  new RegExp(String.raw`((?:[?&](?:code|sig|signature|auth)|(?:\b|_)key)=)(?:${VALUE})`, 'gi'),
  // A bare "key" often names a preference, so only a long value with a digit counts.
  new RegExp(
    String.raw`(\bkey${QUOTE}[ \t]{0,20}:[ \t]{0,20}${QUOTE})(?=[^"'\s]{0,200}\d)[\w+/=-]{20,}`,
    'gi',
  ),
  /(:\/\/[^\s:/@]{1,100}:)[^\s/@]{1,200}(?=@)/g,
  /((?<![\w-]))eyJ[\w-]{4,}\.[\w-]{4,}\.[\w-]*/g,
  /((?<![\w-]))(?:AIza|AKIA|gh[opsu]_|github_pat_|sk[_-](?:live|test|proj|ant)[_-]|xox[abp]-|ya29\.)[\w.-]{12,}/g,
];

/** Removes what looks like a credential. It cannot know one that has no telling name or shape. */
export function redact(text: string): string {
  return RULES.reduce((rest, rule) => rest.replace(rule, `$1${MARK}`), text);
}
