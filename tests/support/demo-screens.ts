// The demo app's screens as dumps, without a phone.
import { Desktop } from '../../src/adb/simulator/desktop';
import { dumpXml } from '../../src/adb/simulator/dump-xml';
import { scaleRoots } from '../../src/core/screen/fit';
import { dumpScreen } from '../../src/shim/cli/input-files';
import { rootsFrom } from './fixtures';

const TAPS = {
  shop: [],
  scrolled: [],
  plant: [[450, 660]],
  cart: [[996, 198]],
  'sign-in': [[852, 198]],
  'another plant': [[450, 980]],
  'easy care': [[500, 468]],
};
export const DEMO_PAGES = ['shop', 'plant', 'cart', 'sign-in'];

export function demoXml(page, build = 1) {
  const desktop = new Desktop();
  desktop.settings.build = build;
  for (const tap of TAPS[page]) desktop.tap(...tap);
  if (page === 'scrolled') desktop.swipe(2000, 0);
  return dumpXml(desktop.screen(), desktop.front);
}

export function demoScreen(page, build) {
  return dumpScreen(demoXml(page, build));
}

/** Has the fake phone of a page show one of them, in dp. */
export function showDemo({ device }, page, build = 1) {
  device.xml = demoXml(page, build);
  device.readTree = async () => scaleRoots(rootsFrom(device.xml), 1 / 3);
  device.size = { width: 360, height: 800 };
  device.installId = `build ${build}`;
}

/** Points in dp. */
export const DEMO_AT = {
  title: [60, 66],
  checkOut: [40, 734],
  addToCart: [40, 734],
  removeOne: [312, 150],
  lastPlant: [150, 690],
};
