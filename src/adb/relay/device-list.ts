/** A line of `adb devices -l`. */
export interface Listed {
  serial: string;
  state: 'device' | 'unauthorized' | 'offline' | 'no permissions';
  transportId: bigint;
  product?: string;
  model?: string;
  device?: string;
}

const STATE = / (device|unauthorized|offline|no permissions)(?= )/;

/** The ADB library splits at spaces, which a Wi-Fi phone's serial and "no permissions" both have. */
export function parseDeviceList(text: string): Listed[] {
  return text.split('\n').flatMap((line) => {
    const state = STATE.exec(line);
    const field = (name: string): string | undefined =>
      new RegExp(` ${name}:(\\S+)`).exec(line)?.[1];
    const id = field('transport_id') ?? '';
    if (!state || !/^\d{1,20}$/.test(id)) return [];
    return {
      serial: line.slice(0, state.index).trim(),
      state: state[1] as Listed['state'],
      transportId: BigInt(id),
      product: field('product'),
      model: field('model'),
      device: field('device'),
    };
  });
}
