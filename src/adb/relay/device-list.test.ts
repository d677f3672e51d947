import { expect, it } from 'vitest';
import { FUZZING, survivesText } from '../../../tests/support/mutations';
import { parseDeviceList } from './device-list';

const LIST = `emulator-5554          device product:sdk model:sdk_gphone device:emu transport_id:1
adb-R5C-abc (2)._adb-tls-connect._tcp offline product:a model:SM_G991B device:c transport_id:3
X1                     no permissions (missing udev rules? user is in the plugdev group) usb:1-1 transport_id:4
X2                     recovery usb:1-2 device:c transport_id:5
`;

it('lists a serial with spaces and a phone without permission, and none in recovery', () => {
  expect(parseDeviceList(LIST)).toMatchObject([
    { serial: 'emulator-5554', state: 'device', model: 'sdk_gphone', transportId: 1n },
    { serial: 'adb-R5C-abc (2)._adb-tls-connect._tcp', state: 'offline', device: 'c' },
    { serial: 'X1', state: 'no permissions', transportId: 4n },
  ]);
});

it('survives a mutated list', FUZZING, () => survivesText([LIST], parseDeviceList));
