import type { ItemStatus } from '../../core/schema/item';
import type { Page } from '../../workflows/page/ports';

/** Where the reviewer is. A draft, open or waiting, is shown in place of any page. */
export class Router {
  #page = $state<Page>('phone');
  #itemId = $state<string>();
  readonly page = $derived(this.#page);
  /** The saved item that is selected. "Copy picture" and "Copy JSON" are about it. */
  readonly itemId = $derived(this.#itemId);

  /** The status that Overview is filtered by, while it is on show. */
  filter?: ItemStatus;
  /** The item that Verify compares, while it is on show. */
  comparedId?: string;

  #chosen = false;

  /** Sets the first page, unless the reviewer has gone somewhere already. */
  startAt(page: Page): void {
    if (!this.#chosen) this.#page = page;
  }

  go(page: Page, itemId = this.#itemId): void {
    this.#chosen = true;
    this.#page = page;
    this.#itemId = itemId;
  }

  select(itemId: string | undefined): void {
    this.#itemId = itemId;
  }
}
