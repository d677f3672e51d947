/** A parameter's name that says that its value is private. */
const SECRET_NAME =
  /auth|code|credential|e-?mail|jwt|key|nonce|otp|pass|phone|pin|pwd|secret|sess|sid|sig|state|ticket|token/i;
/** A long run of letters and digits is an id or a token, and nothing tells which. */
const SECRET_VALUE = /@|%40|(?=[\w+=.-]*\d)(?=[\w+=.-]*[A-Za-z])[\w+=.-]{16,}|\d{9,}/;

const isSecret = (text: string): boolean => SECRET_VALUE.test(text);

/**
 * A deep link without its user, its fragment and its private parameters. Nothing if its path holds
 * a secret too, or it is no link to a screen.
 */
export function withoutSecrets(link: string): string | undefined {
  if (!URL.canParse(link)) return undefined;
  const url = new URL(link);
  const isFile = /^(content|file|data|intent|javascript):$/.test(url.protocol);
  const segments = url.pathname.split('/');
  const afterSecretName = (at: number): boolean =>
    /^(auth|code|key|magic.*|otp|.*password|reset.*|.*token|verify.*)$/i.test(
      segments[at - 1] || url.host,
    );
  if (
    isFile ||
    // An app's own scheme may carry a token where a web address has its host.
    (!/^https?:$/.test(url.protocol) && url.host.split('.').some(isSecret)) ||
    segments.some((part, at) => isSecret(part) || (part && afterSecretName(at)))
  )
    return undefined;
  const kept = [...url.searchParams].filter(
    ([name, value]) =>
      !SECRET_NAME.test(name) && ![name, value].some(isSecret) && !value.includes('://'),
  );
  Object.assign(url, {
    username: '',
    password: '',
    hash: '',
    search: String(new URLSearchParams(kept)),
  });
  return url.href;
}
