import { artwork, ICONS, label, MUTED, PAPER } from './kit';
import { PlantShop } from './plant-shop';
import { DP, SCREEN, tapTarget, type Widget } from './widget';

const HOME = 'com.example.home';
const CLOCK = 'com.example.clock';

/** The simulated phone's apps, and which of them is in front. */
export class Desktop {
  readonly launchable = [PlantShop.packageName, CLOCK];
  front = PlantShop.packageName;
  readonly #shop: PlantShop;

  constructor(build: () => number = () => 1) {
    this.#shop = new PlantShop(build);
  }

  get #shopInFront(): boolean {
    return this.front === PlantShop.packageName;
  }

  get activity(): string {
    return this.#shopInFront ? this.#shop.activity : '.MainActivity';
  }

  screen(): Widget {
    return { box: SCREEN, fill: PAPER, children: this.#widgets() };
  }

  tap(x: number, y: number): void {
    tapTarget(this.screen(), x / DP, y / DP)?.onTap?.();
  }

  swipe(fromY: number, toY: number): void {
    if (this.#shopInFront) this.#shop.scrollBy(Math.round((fromY - toY) / DP));
  }

  back(): void {
    if (!this.#shopInFront || !this.#shop.back()) this.front = HOME;
  }

  #widgets(): Widget[] {
    if (this.#shopInFront) return this.#shop.widgets();
    if (this.front === CLOCK) {
      return [label('9:30', 110, 300, 64), label('No alarms set', 124, 400, 16, { color: MUTED })];
    }
    const icon = (name: string, art: string, x: number, packageName: string): Widget => ({
      box: [x, 120, 72, 96],
      onTap: () => (this.front = packageName),
      children: [artwork(art, name, [x + 4, 120, 64, 64], '#dcebd9'), label(name, x + 12, 192, 13)],
    });
    return [
      icon('Fernway', ICONS.plant, 24, PlantShop.packageName),
      icon('Clock', ICONS.clock, 112, CLOCK),
    ];
  }
}
