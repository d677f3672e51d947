import { expect, it } from 'vitest';
import { redact } from './redact';

it.each([
  'Authorization: Bearer SECRET1',
  'authorization=Basic SECRET1',
  'Proxy-Authorization Basic SECRET',
  '{"Authorization":"Bearer SECRET1"}',
  'Set-Cookie: a=b; sid=SECRET1; Path=/',
  'sent bearer SECRET1.x',
  'X-FixThis-Token: SECRET',
  'fixthis_token SECRET1',
  "accessToken = 'two words SECRET'",
  '{"user":"a","password":"x \\" SECRET"}',
  'body={\\"client_secret\\":\\"a SECRET\\"}',
  'User(name=a, password=SECRET)',
  'API key: SECRET',
  'GET /v1?q=fern&api_key=SECRET&page=2',
  'GET /maps?key=SECRET',
  'https://user:SECRET@example.com/',
  'got eyJhbGciOiJIUzI1NiJ9.eyJzdWIiSECRET.SECRET',
  'using AIzaSECRETSECRETSECRET',
  '{"token": "cut off SECRET',
])('removes the secret from %s', (line) => {
  expect(redact(`${line}\nnext line`)).toMatch(/^(?!.*SECRET).*\[REDACTED\].*\nnext line$/);
});

it.each([
  'The token expired',
  'Loaded 3 products',
  'keyboard shown, monkey=3',
  'Basic authentication'.slice(0, 10),
  'at a.b.TokenStore.get(TokenStore.kt:4)',
])('leaves %s', (line) => {
  expect(redact(line)).toBe(line);
});
