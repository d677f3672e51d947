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
    const { clock, device, matcher } = this.needs;
    let screen = newPhoneScreen(this.needs);
    let landed = false;
    const reading = device
      .capture((update) => 'part' in update && (screen = withPart(screen, update.part)), {
        pictures: false,
      })
      .finally(() => (landed = true));
    let earlier: Promise<Grey | undefined> | undefined;
    while (!landed) {
      earlier = this.shown();
      await Promise.race([reading, clock.pause(SAMPLE_MS)]);
    }
    const [before, grey] = await Promise.all([earlier, this.shown(), reading]);
    if (!before || !grey) return true;
    if (findError(screen, 'SCREEN_CHANGED_DURING_CAPTURE')) return false;
    if ((await matcher.findPicture(grey, [before])) < 0) return false;
    this.#keep(screen, grey);
    return true;
  }

  #keep(screen: Screen, grey: Grey): void {
    // A secure window's picture is black, like that of any other.
    const useless = findError(screen, 'SECURE_WINDOW') || screen.conditions?.includes('locked');
    if (useless || screen.roots.length === 0) return;
    this.#trees = [{ screen, grey }, ...this.#trees].slice(0, KEPT);
    this.onTree({ screen, grey });
  }
}
