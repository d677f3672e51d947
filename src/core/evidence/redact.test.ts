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
  'password_confirmation=SECRET',
  '{"passwordConfirm":"SECRET","password2":"SECRET"}',
  '{"pass":"SECRET","auth":"SECRET"}',
  '{"key":"0123456789abcdefSECRET"}',
  'X-Auth: SECRET',
  'Ocp-Apim-Subscription-Key: SECRET',
  '<password>SECRET</password>',
  '<string name="auth_token">SECRET</string>',
  'next=%2Fme%3Ftoken%3DSECRET',
  'registered abc:APA91bSECRETSECRETSECRETSECRET',
  '-----BEGIN RSA PRIVATE KEY-----\nD App : SECRET\nD App : -----END RSA PRIVATE KEY-----',
  '{"token": { "value": "SECRET" }}',
  '{"credentials": ["a", "SECRET"]}',
])('removes the secret from %s', (line) => {
  expect(redact(`${line}\nnext line`)).toMatch(/^(?!.*SECRET).*\[REDACTED\].*\nnext line$/);
});

it.each([
  'The token expired',
  'Loaded 3 products',
  'Authorization failed for this account',
  'compass=north, bypass: true, author: Ada',
  '{"key":"dark_mode"}',
  'keyboard shown, monkey=3',
  'Basic authentication'.slice(0, 10),
  'at a.b.TokenStore.get(TokenStore.kt:4)',
])('leaves %s', (line) => {
  expect(redact(line)).toBe(line);
});
