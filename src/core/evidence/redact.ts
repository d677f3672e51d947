const MARK = '[REDACTED]';

const SECRET_NAME = String.raw`(?:passw(?:or)?d|passphrase|passcode|pwd|secret|token|credentials?|(?:api|access|secret|private|client|auth|signing|encryption)[_. -]?key|session[_-]?id|jwt|otp)(?:[_-]?(?:value|hash|id))?`;
const QUOTE = String.raw`\\{0,3}["']`;
/** A quoted value may be JSON inside a logged string, and the line may be cut before its end. */
const VALUE = String.raw`\\"(?:(?!\\").)*(?:\\")?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[^\s&]+`;

/** The first group stays, and the rest is the secret. Each rule starts at a word, so it runs in linear time. */
const RULES: RegExp[] = [
  // A header's value has spaces and semicolons in it, so the whole line goes.
  new RegExp(
    String.raw`((?:authorization|cookie)s?(?:${QUOTE})?(?:[ \t]{0,20}[:=][ \t]*|[ \t]+))\S.*`,
    'gi',
  ),
  /(\b(?:bearer[ \t]+|basic[ \t]+(?=[\w+/]{12})))[\w.~+/=-]{6,}/gi,
  new RegExp(
    String.raw`(${SECRET_NAME}(?:${QUOTE})?[ \t]{0,20}(?:=>|->|[:=])[ \t]*)(?:${VALUE})`,
    'gi',
  ),
  // Without a separator, prose such as "token expired" is told from a value by a quote or a digit.
  new RegExp(
    String.raw`(${SECRET_NAME}[ \t]{1,20}(?:is )?)(?=${QUOTE}|\S{0,200}[\d_-]|\S{16})(?:${VALUE})`,
    'gi',
  ),
  new RegExp(String.raw`((?:[?&](?:code|sig|signature|auth)|(?:\b|_)key)=)(?:${VALUE})`, 'gi'),
  /(:\/\/[^\s:/@]{1,100}:)[^\s/@]{1,200}(?=@)/g,
  /((?<![\w-]))eyJ[\w-]{4,}\.[\w-]{4,}\.[\w-]*/g,
  /((?<![\w-]))(?:AIza|AKIA|gh[opsu]_|github_pat_|sk[_-](?:live|test|proj|ant)[_-]|xox[abp]-|ya29\.)[\w.-]{12,}/g,
];

/** Removes what looks like a credential. It cannot know one that has no telling name or shape. */
export function redact(text: string): string {
  return RULES.reduce((rest, rule) => rest.replace(rule, `$1${MARK}`), text);
}
