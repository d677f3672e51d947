import { expect, it } from 'vitest';
import { withoutSecrets } from './link';

const TOKEN = 'eyJhbGciOiJIUzI1NiJ9';

it.each([
  'fernway://cart',
  'fernway://plants/3?tab=care&sort=price',
  'com.example.fernway2://com.example.fernway2/cart',
  'https://shop2.example-plants.com/plants/monstera',
])('keeps %s', (link) => expect(withoutSecrets(link)).toBe(link));

it.each([
  ['a user', 'https://ada:hunter2@example.com/cart?tab=2'],
  ['a fragment', 'https://example.com/cart?tab=2#access_token=abc'],
  ['a parameter with a telling name', 'https://example.com/cart?Auth_Code=12&tab=2&sessionId=x'],
  ['a value that looks like a token', `https://example.com/cart?t=${TOKEN}&tab=2`],
  ['a token without a name', `https://example.com/cart?${TOKEN}&tab=2`],
  [
    'an address or a long number',
    'https://example.com/cart?to=ada%40example.com&n=4915112345678&tab=2',
  ],
  ['a link in a parameter', 'https://example.com/cart?tab=2&next=https%3A%2F%2Fa.b%2F%3Fpw%3D1'],
])('removes %s', (_, link) => expect(withoutSecrets(link)).toBe('https://example.com/cart?tab=2'));

it.each([
  `https://example.com/invite/${TOKEN}`,
  `fernway://${TOKEN}`,
  'https://example.com/reset-password/abc',
  'fernway://verify/1234',
  'mailto:ada@example.com',
  'content://media/external/images/7',
  'not a link',
])('keeps nothing of %s', (link) => expect(withoutSecrets(link)).toBeUndefined());
