// The demo app's screens as dumps, without a phone.
import { Desktop } from '../../src/adb/simulator/desktop';
import { dumpXml } from '../../src/adb/simulator/dump-xml';
import { dumpScreen } from '../../src/shim/cli/input-files';

const TAPS = {
  shop: [],
  plant: [[450, 660]],
  cart: [[996, 198]],
  'sign-in': [[852, 198]],
  'another plant': [[450, 980]],
  'easy care': [[500, 468]],
};
export const DEMO_PAGES = ['shop', 'plant', 'cart', 'sign-in'];

export function demoXml(page, build = 1) {
  const desktop = new Desktop(() => build);
  for (const tap of TAPS[page]) desktop.tap(...tap);
  return dumpXml(desktop.screen(), desktop.front);
}

export function demoScreen(page, build) {
  return dumpScreen(demoXml(page, build));
}
