// The page's workflows on the slow simulated phone, with a video preview, under fake timers.
import { onTestFinished, vi } from 'vitest';
import { shownValue, widgetAt } from '../../src/adb/simulator/widget';
import { wholeScreen } from '../../src/adb/simulator/windows';
import { connectionStatus } from '../../src/core/connection/status';
import { point } from '../../src/core/screen/geometry';
import { scroll } from '../../src/core/screen/gesture';
import { createMatcher } from '../../src/workflows/page/matcher';
import { goToScreen } from '../../src/workflows/page/replay';
import { png } from './fixtures';
import { openPage } from './page';
import { run, shownIn, slowPhone } from './slow-phone';

const SIZE = { width: 1080, height: 2400 };
const shadeOf = (colour) => parseInt(colour.slice(1).padEnd(6, colour[1]).slice(2, 4), 16);

/** Paints widgets one pixel to a dp. A letter is a pattern of dots that only that letter has. */
function rasterised(screen) {
  const [, , width, height] = screen.box;
  const data = new Uint8Array(width * height);
  function fill([x, y, across, down], shade, [top, bottom]) {
    for (let row = Math.max(top, Math.round(y)); row < Math.min(bottom, y + down); row++)
      data.fill(shade, row * width + Math.round(x), row * width + Math.round(x + across));
  }
  function write(text, x, y, pitch, shade, clip) {
    for (const [at, letter] of [...text].entries()) {
      const dots = letter === ' ' ? 0 : Math.imul(letter.codePointAt(0), 2654435761) >>> 20;
      for (let dot = 0; dot < 12; dot++)
        if ((dots >> dot) & 1)
          fill([x + at * pitch + 2 * (dot % 3), y + 3 * Math.floor(dot / 3), 2, 3], shade, clip);
    }
  }
  function paint(widget, outer) {
    const { box, text, icon, field, color = '#000' } = widget;
    const [x, y, across, down] = box;
    const clip = widget.scrolls ? [Math.max(outer[0], y), Math.min(outer[1], y + down)] : outer;
    if (widget.fill) fill(box, shadeOf(widget.fill), clip);
    if (text) write(text, x, y + down / 2 - 6, across / text.length, shadeOf(color), clip);
    if (icon)
      write(icon.slice(1, 4), x + across / 2 - 9, y + down / 2 - 6, 6, shadeOf(color), clip);
    if (field) write(shownValue(field), x + 16, y + 34, 8, 0, clip);
    for (const child of widget.children ?? []) paint(child, clip);
  }
  paint(screen, [0, height]);
  return { width, height, data };
}

function find(widget, fits) {
  return fits(widget) ? widget : widget.children?.map((each) => find(each, fits)).find(Boolean);
}

/** @param unwatchedMs how long the app has been open when the page connects */
export async function drivenPage(settings = {}, unwatchedMs = 0) {
  const rig = await slowPhone(settings);
  const { desktop } = rig;
  const clock = {
    now: () => Date.now(),
    newId: () => crypto.randomUUID(),
    pause: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  };
  await run(clock.pause(unwatchedMs));
  const phone = {
    serial: 'SIMULATED',
    video: SIZE,
    get link() {
      const { packageName: frontPackage, locked } = rig.phone.latest;
      return { phase: 'connected', devices: [], frontPackage, locked };
    },
    get status() {
      return connectionStatus(phone.link);
    },
    get appUnderReview() {
      return page.sessions.current?.packageName;
    },
  };
  const device = {
    ...rig.device,
    videoGrey: async () => rasterised(wholeScreen(desktop, rig.settings)),
  };
  const matcher = createMatcher({
    changedPixels: async (_, boxes) => boxes.map(() => 0),
    greyOf: async (blob) => rasterised(JSON.parse(await shownIn({ blob }))),
    readColours: async () => [],
    readPixels: async () => undefined,
  });
  const page = await run(openPage({ clock, device, matcher, phone }));
  // The database runs on fake timers too, and one unfinished transaction would block the next test.
  const drain = async () => void (vi.isFakeTimers() && (await vi.advanceTimersByTimeAsync(100)));
  onTestFinished(drain);
  let recording = true;
  rig.phone.stateReads.addEventListener('read', () => page.recorder.follow(recording));
  page.recorder.follow();
  // The preview's poll.
  setInterval(() => rig.phone.state().catch(() => {}), 1000);

  const wait = (ms) => run(clock.pause(ms));
  const perform = (gesture) => run(page.recorder.perform(gesture, SIZE.width));
  const window = () => desktop.dialog() ?? desktop.screen();

  /** The middle of the element with this id or label, if a finger can reach it. */
  function pointOf(name) {
    const widget = find(window(), ({ id, text, description }) =>
      [id, text, description].includes(name),
    );
    const [x, y, width, height] = widget?.box ?? [];
    const at = [x + width / 2, y + height / 2];
    const reached =
      widget && widgetAt(window(), ...at, (each) => each.box.join() === widget.box.join());
    return reached && at[1] < 760 ? point(3 * at[0], 3 * at[1]) : undefined;
  }

  return {
    ...{ ...rig, page, wait, perform, pointOf },
    /** As a reviewer in the preview, who scrolls to it, and looks for `pauseMs` before the click. */
    async tap(name, pauseMs = 4000) {
      for (
        let waited = 0;
        find(window(), ({ role }) => role === 'ProgressBar') || desktop.page === 'splash';
        waited++
      )
        await wait(250);
      for (let scrolls = 0; !pointOf(name); scrolls++) {
        if (scrolls > 20) throw new Error(`“${name}” is not on ${desktop.page}.`);
        await wait(300);
        if (!pointOf(name)) await perform(scroll(point(540, 1800), 0, 600, SIZE));
      }
      await wait(pauseMs);
      await perform({ action: 'tap', at: pointOf(name) });
      await wait(400);
    },
    /** Saves the screen on show with a request on this element, and returns it. */
    async review(name, comment = 'Change this') {
      await wait(3000);
      const at = name ? pointOf(name) : point(540, 190);
      const { screens } = await run(page.review([[at.xInWindow, at.yInWindow], comment]));
      return screens.at(-1);
    },
    goTo: ({ screenId }, order) =>
      run(
        goToScreen(page, {
          ...{ session: page.sessions.current, screenId },
          ...{ signal: new AbortController().signal, ...order },
        }),
      ),
    /** From now on the preview is of this kind, and shows each screen this late. */
    preview(kind, lagMs) {
      const now = () => JSON.stringify(wholeScreen(desktop, rig.settings));
      let shown = now();
      setInterval(() => setTimeout((then) => (shown = then), lagMs, now()), 100);
      device.videoGrey = async () => rasterised(JSON.parse(shown));
      if (kind === 'video') return;
      const picture = png(SIZE.width, SIZE.height);
      Object.defineProperties(phone, {
        video: { value: undefined },
        frame: { get: () => ({ ...SIZE, blob: new Blob([picture, shown]) }) },
      });
    },
    record: (on) => page.recorder.follow((recording = on)),
    dumps: () => rig.lines.filter((line) => line.includes('uiautomator dump')).length,
    /** Ends this page's timers, so that another can be opened in the same test. */
    async close() {
      page.recorder.follow((recording = false));
      await drain();
      vi.clearAllTimers();
    },
  };
}
