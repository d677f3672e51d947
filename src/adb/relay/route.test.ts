import { AdbServerClient } from '@yume-chan/adb';
import { afterEach, expect, it, vi } from 'vitest';
import { connectionStatus } from '../../core/connection/status';
import { PhoneLink } from '../link';
import { RelayRoute } from './route';

afterEach(() => vi.useRealTimers());

it('gives up a phone that adb lists and that never answers', async () => {
  vi.useFakeTimers();
  const lists = ['emulator-5554 offline transport_id:1\n'];
  vi.spyOn(AdbServerClient.prototype, 'createConnection').mockResolvedValue({
    readString: async () => lists.shift() ?? new Promise(() => {}),
  });
  const route = new RelayRoute({ locate: async () => 'ws://unused', onState() {} });
  await route.start();
  let state;
  void new PhoneLink({ onChange: (next) => (state = next) }).add(route).resume();
  await vi.advanceTimersByTimeAsync(11_000);
  expect(connectionStatus(state).message).toContain('adb lists it, but gets no answer');
});
