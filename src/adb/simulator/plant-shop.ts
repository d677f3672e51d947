import { signInPage } from './account-pages';
import type { Navigator, Page, SimulatedApp } from './app';
import {
  artwork,
  button,
  chip,
  GREEN,
  iconButton,
  ICONS,
  INK,
  label,
  MUTED,
  textButton,
  topBar,
} from './kit';
import type { Box, Widget } from './widget';

interface Plant {
  name: string;
  care: string;
  price: number;
  tint: string;
  easy: boolean;
}

const PLANTS: Plant[] = [
  { name: 'Monstera', care: 'Bright shade', price: 34, tint: '#dcebd9', easy: true },
  { name: 'Boston fern', care: 'Mist every day', price: 18, tint: '#e9efcf', easy: false },
  { name: 'Snake plant', care: 'Water monthly', price: 22, tint: '#f3e4cf', easy: true },
  { name: 'Calathea', care: 'Warm and humid', price: 27, tint: '#ecdde3', easy: false },
  { name: 'Golden pothos', care: 'Grows anywhere', price: 14, tint: '#d8e9ea', easy: true },
  { name: 'Fiddle-leaf fig', care: 'Hates moving', price: 59, tint: '#e4e0f0', easy: false },
  { name: 'Aloe vera', care: 'Full sun', price: 12, tint: '#dcebd9', easy: true },
  { name: 'Peace lily', care: 'Keep moist', price: 19, tint: '#f3e4cf', easy: true },
];

const CARE_TIPS = [
  ['Light', 'Turn the pot a little each week.'],
  ['Water', 'Wait until the top soil is dry.'],
  ['Food', 'Feed monthly in spring and summer.'],
] as const;

const FILTERS = ['All', 'Easy care', 'Under €20'];
const FAINT = '#b9c0b6';
const LIST_TOP = 196;
const ROW_HEIGHT = 104;

export const PLANT_SHOP = 'com.example.fernway';
const LINK = /^fernway:\/\/(?:cart|plants\/([0-7]))(?:\?|$)/;

/** The pages of one process of the demo app. */
class PlantShop {
  #filter = 0;
  readonly #cart = new Map<Plant, number>(PLANTS.slice(0, 2).map((plant) => [plant, 1]));
  readonly first: Page = { name: 'shop', loads: true, widgets: () => this.#shopPage() };
  readonly #cartRoute: Page = { name: 'cart', widgets: () => this.#cartPage() };

  constructor(
    readonly navigator: Navigator,
    readonly build: () => number,
  ) {}

  linked(link: string): Page {
    const plant = PLANTS[Number(LINK.exec(link)?.[1])];
    return plant ? this.#plantRoute(plant) : this.#cartRoute;
  }

  /** What the first build has, or what the second has in its place. */
  #either<T>(first: T, second: T): T {
    return this.build() === 1 ? first : second;
  }

  #open(page: Page): () => void {
    return () => this.navigator.open(page);
  }

  #plantRoute(plant: Plant): Page {
    return { name: 'plant', loads: true, widgets: () => this.#plantPage(plant) };
  }

  #signIn(): () => void {
    return this.#open(signInPage(this.navigator, (first, second) => this.#either(first, second)));
  }

  #add(plant: Plant, count: number): () => void {
    return () => {
      const total = (this.#cart.get(plant) ?? 0) + count;
      if (total > 0) this.#cart.set(plant, total);
      else this.#cart.delete(plant);
    };
  }

  #listed(): Plant[] {
    return PLANTS.filter((plant) => [true, plant.easy, plant.price < 20][this.#filter]);
  }

  #row(plant: Plant, y: number, detail: string, action: Widget): Widget {
    return {
      box: [16, y, 328, 92],
      fill: '#fff',
      radius: this.#either(18, 8),
      onTap: this.#open(this.#plantRoute(plant)),
      children: [
        artwork(ICONS.plant, `Photo of ${plant.name}`, [26, y + 10, 72, 72], plant.tint),
        label(plant.name, 112, y + 13, 16, { bold: true }),
        label(detail, 112, y + 36, 13, { color: MUTED }),
        label(`€${plant.price}${this.#either('', '.00')}`, 112, y + 58, 15, {
          color: GREEN,
          bold: true,
        }),
        action,
      ],
    };
  }

  #shopPage(): Widget[] {
    const rows = this.#listed().map((plant, index) => {
      const y = LIST_TOP + index * ROW_HEIGHT;
      const add = iconButton(ICONS.plus, 'Add to cart', 288, y + 22, this.#add(plant, 1));
      return this.#row(plant, y, plant.care, add);
    });
    const inCart = [...this.#cart.values()].reduce((sum, count) => sum + count, 0);
    return [
      label('Fernway', 16, this.#either(48, 44), this.#either(26, 30), {
        bold: true,
        color: this.#either(INK, GREEN),
      }),
      iconButton(ICONS.person, 'Account', 260, 42, this.#signIn()),
      iconButton(ICONS.bag, 'Cart', 308, 42, this.#open(this.#cartRoute)),
      label(
        `${this.#either('Delivered potted', 'Free repotting')}. ${inCart} in your cart.`,
        16,
        94,
        14,
        { color: MUTED },
      ),
      ...FILTERS.map((name, index) =>
        chip(
          name,
          [16 + index * this.#either(104, 112), 136, this.#either(96, 100), 40],
          index === this.#filter,
          () => {
            this.#filter = index;
            this.navigator.scrollToTop();
          },
        ),
      ),
      { box: [0, LIST_TOP - 4, 360, 584], scrolls: true, children: rows },
    ];
  }

  #plantPage(plant: Plant): Widget[] {
    const buy = (): void => {
      this.#add(plant, 1)();
      this.navigator.home();
      this.navigator.open(this.#cartRoute);
    };
    // The first build's is too small, and has no label.
    const favourite = this.#either<Widget>(
      { box: [320, 52, 24, 24], icon: ICONS.heart, color: INK, role: 'Button', onTap: () => {} },
      iconButton(ICONS.heart, 'Favourite', 308, 40, () => {}),
    );
    const guide = textButton('Care guide', [16, 612, 140, 48], this.#open(this.#careGuide(plant)));
    return [
      ...topBar(this.navigator, 'Details'),
      artwork(ICONS.plant, `Photo of ${plant.name}`, [16, 104, 328, 328], plant.tint),
      label(plant.name, 16, 452, 26, { bold: true }),
      label(`€${plant.price}`, 16, 494, 20, { color: GREEN, bold: true }),
      label(`Care: ${plant.care}`, 16, 540, 15),
      label('Arrives in 2 to 3 days', 16, 568, 13, { color: this.#either(FAINT, MUTED) }),
      ...this.#either([guide], []),
      favourite,
      button('Add to cart', this.#either<Box>([16, 708, 328, 52], [16, 700, 328, 60]), buy),
    ];
  }

  #cartPage(): Widget[] {
    const lines = [...this.#cart];
    const total = lines.reduce((sum, [plant, count]) => sum + plant.price * count, 0);
    const rows = lines.map(([plant, count], index) => {
      const y = 104 + index * ROW_HEIGHT;
      const remove = iconButton(ICONS.minus, 'Remove one', 288, y + 22, this.#add(plant, -1));
      return this.#row(plant, y, `Quantity: ${count}`, remove);
    });
    return [
      ...topBar(this.navigator, 'Your cart'),
      iconButton(ICONS.bin, 'Empty cart', 308, 40, this.#open(this.#emptyDialog())),
      { box: [0, 100, 360, 530], scrolls: true, children: rows },
      label('Free delivery over €50', 16, 640, 13, { color: this.#either(FAINT, MUTED) }),
      label(`Total €${total}`, 16, 664, 20, { bold: true }),
      button(
        this.#either('Check out', 'Go to checkout'),
        [16, 708, 328, 52],
        this.#signIn(),
        'comp:PrimaryButton:checkout',
      ),
    ];
  }

  #careGuide(plant: Plant): Page {
    const widgets = (): Widget[] => [
      ...topBar(this.navigator, 'Care guide'),
      label(`Looking after your ${plant.name}`, 16, 120, 17, { bold: true }),
      ...CARE_TIPS.flatMap(([topic, tip], index) => [
        label(topic, 16, 176 + index * 72, 15, { color: GREEN, bold: true }),
        label(tip, 16, 200 + index * 72, 14),
      ]),
    ];
    return { name: 'care guide', loads: true, widgets };
  }

  #emptyDialog(): Page {
    const close = (): void => this.navigator.back();
    const empty = (): void => {
      this.#cart.clear();
      close();
    };
    const widgets = (): Widget[] => [
      label('Empty your cart?', 56, 324, 20, { bold: true }),
      label('Every plant will be taken out.', 56, 360, 14, { color: MUTED }),
      textButton('Empty', [104, 400, 96, 44], empty),
      button('Keep', [208, 400, 96, 44], close),
    ];
    return { name: 'empty cart', dialog: [32, 300, 296, 168], widgets };
  }
}

/**
 * The demo app. Its second build has the changes that a reviewer would ask for. It also renames and
 * moves "Create account", and has no way to the care guide.
 */
export function plantShop(build: () => number): SimulatedApp {
  return {
    packageName: PLANT_SHOP,
    name: 'Fernway',
    icon: ICONS.plant,
    takes: (link) => LINK.test(link),
    start: (navigator) => new PlantShop(navigator, build),
  };
}
