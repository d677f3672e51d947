import { paintScreen } from './paint';
import { SimulatedBus, simulatedPhone } from './usb';

/** A bus with the demo phone plugged in. */
export function demoBus(): USB {
  const bus = new SimulatedBus();
  bus.plug(simulatedPhone(paintScreen, { pictureMs: 60, treeMs: 300 }));
  return bus.usb;
}
