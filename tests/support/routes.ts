// Steps as they are stored, without the phone that records them.
import { point } from '../../src/core/screen/geometry';
import { SIZE } from './fixtures';

export function step(action, fields = {}) {
  return { stepId: crypto.randomUUID(), action, size: SIZE, at: point(90, 320), ...fields };
}

export function tapOn(label, element = {}, fields = {}) {
  return step('tap', { element: { node: 0, label, ...element }, ...fields });
}

export function fromLaunch(...steps) {
  return { start: 'launch', steps };
}
