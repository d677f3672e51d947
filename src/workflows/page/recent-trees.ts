import type { Grey } from '../../core/picture/grey';
import type { Screen } from '../../core/schema/screen';
import { canvasSize, findError, withPart } from '../../core/screen/screen';
import { newPhoneScreen } from './capture';
import type { Capture } from './findings';
import type { Ports } from './ports';

type Needs = Pick<Ports, 'clock' | 'device' | 'matcher' | 'phone'>;

export interface PicturedTree {
  screen: Screen;
  grey: Grey;
}

/** Enough for going back a few screens. */
const KEPT = 6;
/** Two pictures this far apart lie within the idle second before a dump. */
const SAMPLE_MS = 400;
/** A video that is further behind is started anew. The sidekick's tree comes sooner than that. */
const VIDEO_LAG_MS = 1000;
const MOST_TRIES = 2;

/** The phone's latest trees, each with what the phone showed, so that a touch finds its element. */
export class RecentTrees {
  #trees: PicturedTree[] = [];
  #reading = false;
  #wanted = false;

  constructor(
    private readonly needs: Needs,
    private readonly onTree: (tree: PicturedTree) => void,
    private readonly onReading: () => void,
  ) {}

  get reading(): boolean {
    return this.#reading;
  }

  get latest(): PicturedTree | undefined {
    return this.#trees[0];
  }

  /** What the preview shows. It costs the phone nothing. */
  async shown(): Promise<Grey | undefined> {
    const { device, matcher, phone } = this.needs;
    const { video, frame } = phone;
    const grey = video ? device.videoGrey(video) : frame && matcher.greyOf(frame.blob, frame);
    return grey?.catch(() => undefined);
  }

  async treeOf(grey: Grey): Promise<Screen | undefined> {
    const trees = this.#trees;
    const others = trees.map((tree) => tree.grey);
    return trees[await this.needs.matcher.findPicture(grey, others)]?.screen;
  }

  async add({ screen, picture }: Capture): Promise<void> {
    if (picture) this.#keep(screen, await this.needs.matcher.greyOf(picture, canvasSize(screen)));
  }

  clear(): void {
    this.#trees = [];
  }

  /** Reads the tree of what the preview shows, in the background. */
  async refresh(): Promise<void> {
    this.#wanted = true;
    if (this.#reading) return;
    this.#reading = true;
    this.onReading();
    for (let tries = 0; this.#wanted || tries > 0;) {
      tries = this.#wanted ? MOST_TRIES : tries;
      this.#wanted = false;
      // Without a tree, a step keeps a picture. The link reports a lost phone itself.
      const done = await this.#read().catch(() => true);
      tries = done ? 0 : tries - 1;
    }
    this.#reading = false;
    this.onReading();
  }

  /** False if the screen was changing, and another try may do. */
  async #read(): Promise<boolean> {
    const { device, matcher, phone } = this.needs;
    let screen = newPhoneScreen(this.needs);
    // Screenshots in the preview can be any time behind, so the capture takes its own.
    const pictures = !phone.video;
    const reading = device.capture(
      (update) => 'part' in update && (screen = withPart(screen, update.part)),
      { pictures },
    );
    const frame = pictures ? await reading : undefined;
    const grey = pictures
      ? frame && (await matcher.greyOf(frame.blob, frame))
      : await this.#stillVideo(reading);
    if (grey === 'moved' || findError(screen, 'SCREEN_CHANGED_DURING_CAPTURE')) return false;
    if (grey) this.#keep(screen, grey);
    return true;
  }

  /** What the video shows from before a tree lands until it has caught up with the phone. */
  async #stillVideo(reading: Promise<unknown>): Promise<Grey | 'moved' | undefined> {
    const { clock, matcher } = this.needs;
    const caughtUp = clock.pause(VIDEO_LAG_MS);
    let landed = false;
    const landing = reading.finally(() => (landed = true));
    let earlier: Promise<Grey | undefined> | undefined;
    while (!landed) {
      earlier = this.shown();
      await Promise.race([landing, clock.pause(SAMPLE_MS)]);
    }
    await Promise.all([landing, caughtUp]);
    const [before, grey] = await Promise.all([earlier, this.shown()]);
    if (!before || !grey) return undefined;
    return (await matcher.findPicture(grey, [before])) < 0 ? 'moved' : grey;
  }

  #keep(screen: Screen, grey: Grey): void {
    // A secure window's picture is black, like that of any other.
    const useless = findError(screen, 'SECURE_WINDOW') || screen.conditions?.includes('locked');
    if (useless || screen.roots.length === 0) return;
    this.#trees = [{ screen, grey }, ...this.#trees].slice(0, KEPT);
    this.onTree({ screen, grey });
  }
}
