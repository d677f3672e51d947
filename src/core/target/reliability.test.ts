import { expect, it } from 'vitest';
import { captureError } from '../schema/screen';
import { SCREEN_CHANGED } from '../screen/conditions';
import { withFindings } from './reliability';

const findings = { sourceCandidates: [{ confidence: 'HIGH', riskFlags: [], matchReasons: [] }] };
const confidenceOn = (...errors) => {
  const item = { targetEvidence: { warnings: errors.map(({ message }) => message) } };
  return withFindings(item, findings, { errors }).targetReliability.confidence;
};

it('doubts a target on a screen that changed during its capture, however that is worded', () => {
  expect(confidenceOn()).toBe('HIGH');
  expect(confidenceOn(captureError('SCREEN_CHANGED_DURING_CAPTURE', 'It moved.'))).toBe('LOW');
});

it('draws no conclusion from the wording of another error', () => {
  expect(confidenceOn(captureError('NO_ACTIVITY', SCREEN_CHANGED))).toBe('HIGH');
});
