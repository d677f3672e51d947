import { displaysDiffer } from '../../core/display/settings';
import { checkNoMix } from '../../core/session/demo';
import { capturePhone, checkContent } from './capture';
import type { Capture } from './findings';
import type { Ports } from './ports';
import { verifyCapture, type Verified, type VerifyOrder } from './verify';

/** For a capture of what the phone shows now, which can be taken again under other display settings. */
export async function verifyShown(
  ports: Ports,
  order: VerifyOrder,
  capture: Capture,
): Promise<Verified> {
  const mayDiffer = order.session.screens.some((screen) => displaysDiffer(screen, capture.screen));
  const verify = mayDiffer ? (await import('./verify-display')).verifyUnderOwn : verifyCapture;
  return verify(ports, order, capture);
}

/** @param act something to do on the phone before it is captured */
export async function verifyPhone(
  ports: Ports,
  order: VerifyOrder,
  act?: () => Promise<void>,
): Promise<Verified> {
  checkNoMix(order.session, ports.phone.link);
  await act?.();
  const capture = await capturePhone(ports, order.signal);
  checkContent(capture);
  return verifyShown(ports, order, capture);
}
