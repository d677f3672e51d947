import { captureScreen } from '../../src/adb/capture';
import { blankScreen, withPart } from '../../src/core/screen/screen';
import { plugged } from './plugged';

export async function captureFrom(link) {
  const got = { screen: blankScreen('s', 0, 'phone') };
  got.check = await captureScreen(link.phone, {
    picture: (picture) => (got.picture = picture),
    pictureFailed: (reason) => (got.pictureFailed = reason),
    part: (part) => (got.screen = withPart(got.screen, part)),
  });
  return got;
}

/** Connects to a simulated phone and captures it. */
export async function capture(settings, prepare = () => {}) {
  const { link, android, latest } = await plugged(settings).connected();
  prepare(android);
  return { ...(await captureFrom(link)), android, link, latest };
}

export function labelled(screen, label) {
  return screen.roots
    .flatMap((root) => root.mergedNodes)
    .find((node) => [...node.text, ...node.contentDescription].includes(label));
}
