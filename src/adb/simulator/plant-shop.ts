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
  textField,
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

const FILTERS = ['All', 'Easy care', 'Under €20'];
const FAINT = '#b9c0b6';
const LIST_TOP = 196;
const ROW_HEIGHT = 104;

type Route = { page: 'shop' | 'cart' | 'sign-in' } | { page: 'plant'; plant: Plant };

/** The demo app: a shop with four screens in two activities. */
export class PlantShop {
  static readonly packageName = 'com.example.fernway';

  #routes: Route[] = [];
  #filter = 0;
  #scroll = 0;
  readonly #cart = new Map<Plant, number>(PLANTS.slice(0, 2).map((plant) => [plant, 1]));
  readonly #account = { email: 'fern@example.com', password: 'photosynthesis' };

  /** @param build which build is installed */
  constructor(readonly build: () => number) {}

  get activity(): string {
    return this.#routes.at(-1)?.page === 'sign-in' ? '.SignInActivity' : '.MainActivity';
  }

  /** What the first build has, or what the second has in its place. */
  #either<T>(first: T, second: T): T {
    return this.build() === 1 ? first : second;
  }

  /** False when there is nowhere further back. */
  back(): boolean {
    return this.#routes.pop() !== undefined;
  }

  scrollBy(dp: number): void {
    if (this.#routes.length > 0) return;
    const end = Math.max(0, LIST_TOP + this.#listed().length * ROW_HEIGHT - 770);
    this.#scroll = Math.min(Math.max(this.#scroll + dp, 0), end);
  }

  widgets(): Widget[] {
    const route = this.#routes.at(-1);
    if (route?.page === 'plant') return this.#plantPage(route.plant);
    if (route?.page === 'cart') return this.#cartPage();
    return route?.page === 'sign-in' ? this.#signInPage() : this.#shopPage();
  }

  #open(route: Route): () => void {
    return () => void this.#routes.push(route);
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

  #topBar(title: string): Widget[] {
    return [
      iconButton(ICONS.back, 'Back', 4, 40, () => void this.back()),
      label(title, 56, 50, 20, { bold: true }),
    ];
  }

  #row(plant: Plant, y: number, detail: string, action: Widget): Widget {
    return {
      box: [16, y, 328, 92],
      fill: '#fff',
      radius: this.#either(18, 8),
      onTap: this.#open({ page: 'plant', plant }),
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
      const y = LIST_TOP + index * ROW_HEIGHT - this.#scroll;
      const add = iconButton(ICONS.plus, 'Add to cart', 288, y + 22, this.#add(plant, 1));
      return this.#row(plant, y, plant.care, add);
    });
    const inCart = [...this.#cart.values()].reduce((sum, count) => sum + count, 0);
    return [
      label('Fernway', 16, this.#either(48, 44), this.#either(26, 30), {
        bold: true,
        color: this.#either(INK, GREEN),
      }),
      iconButton(ICONS.person, 'Account', 260, 42, this.#open({ page: 'sign-in' })),
      iconButton(ICONS.bag, 'Cart', 308, 42, this.#open({ page: 'cart' })),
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
          [16 + index * this.#either(104, 112), 136, this.#either(96, 104), 40],
          index === this.#filter,
          () => {
            [this.#filter, this.#scroll] = [index, 0];
          },
        ),
      ),
      { box: [0, LIST_TOP - 4, 360, 584], scrolls: true, children: rows },
    ];
  }

  #plantPage(plant: Plant): Widget[] {
    const buy = (): void => {
      this.#add(plant, 1)();
      this.#routes = [{ page: 'cart' }];
    };
    return [
      ...this.#topBar('Details'),
      artwork(ICONS.plant, `Photo of ${plant.name}`, [16, 104, 328, 328], plant.tint),
      label(plant.name, 16, 452, 26, { bold: true }),
      label(`€${plant.price}`, 16, 494, 20, { color: GREEN, bold: true }),
      label(`Care: ${plant.care}`, 16, 540, 15),
      label('Arrives in 2 to 3 days', 16, 568, 13, { color: this.#either(FAINT, MUTED) }),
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
      ...this.#topBar('Your cart'),
      { box: [0, 100, 360, 530], scrolls: true, children: rows },
      label('Free delivery over €50', 16, 640, 13, { color: this.#either(FAINT, MUTED) }),
      label(`Total €${total}`, 16, 664, 20, { bold: true }),
      button(
        this.#either('Check out', 'Go to checkout'),
        [16, 708, 328, 52],
        this.#open({ page: 'sign-in' }),
        'comp:PrimaryButton:checkout',
      ),
    ];
  }

  #signInPage(): Widget[] {
    const { email, password } = this.#account;
    const focus = (): void => {};
    return [
      ...this.#topBar('Sign in'),
      label('Welcome back', 16, 128, 26, { bold: true }),
      textField('Email', 192, { value: email }, focus),
      textField('Password', 268, { value: password, password: true }, focus),
      label('Forgot your password?', 16, 344, 13, { color: GREEN }),
      button(this.#either('Continue', 'Sign in'), [16, 396, 328, 52], () => (this.#routes = [])),
    ];
  }
}
