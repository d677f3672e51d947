import { expect, it } from 'vitest';
import { composeButton, hierarchy, rootsFrom } from '../../../tests/support/fixtures';
import { contentSignature, screenFingerprint } from './fingerprint';

const facts = {
  activityName: 'com.example.MainActivity',
  orientation: 'PORTRAIT',
  widthPx: 1080,
  heightPx: 2400,
  densityDpi: 420,
  windowMode: 'FULLSCREEN',
};

it('computes the fingerprints that upstream does', () => {
  expect(screenFingerprint(facts)).toBe('5a233a312c577f91');
  expect(screenFingerprint({ ...facts, systemUiKind: 'ime' })).toBe('be449f2e7595389a');
});

it('has no fingerprint without every display fact', () => {
  expect(screenFingerprint({ ...facts, densityDpi: undefined })).toBeUndefined();
});

it('tells two screens of one activity apart by their content', () => {
  const signature = (text) => contentSignature(rootsFrom(hierarchy(composeButton(text, 0))));
  expect(signature('Save')).toBe(signature('Save'));
  expect(signature('Save')).not.toBe(signature('Send'));
});
