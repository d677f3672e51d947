import { expect, it } from 'vitest';
import { explain } from './disk-errors';

it.each([
  ['ENOSPC', /^\/app\/a: The disk is full\. Free some space/],
  ['EROFS', /^\/app\/a: The disk is read-only\. Make it writable/],
  ['EACCES', /^\/app\/a: Permission was denied\. Give this user access/],
  ['EOTHER', /^raw$/],
])('explains %s', (code, message) => {
  expect(explain(Object.assign(new Error('raw'), { code, path: '/app/a' }))).toMatch(message);
});
