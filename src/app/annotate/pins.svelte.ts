import { tick } from 'svelte';
import { addPin, deletePin, redo, undo, updatePin } from '../../core/draft/history';
import { newPin, onNode, type Placement } from '../../core/target/placement';
import type { DraftItem, DraftWorkspace } from '../../core/schema/draft';
import type { Rect } from '../../core/schema/node';
import { elementTree, stepFrom, type ScreenElement, type Step } from '../../core/screen/elements';
import { canvasSize } from '../../core/screen/screen';
import { newId } from '../frame/ids';
import { focusPicture } from '../stage/tool';
import { drafts } from './drafts.svelte';

export const COMMENT_ID = 'comment';

/** What the reviewer points at in the open draft, and what they do to its pins. */
class Pins {
  // Each of these changes only with the capture, so a keystroke does not rebuild the tree.
  readonly #roots = $derived(drafts.open?.screen.roots);
  readonly #width = $derived(drafts.open ? canvasSize(drafts.open.screen).width : 1);
  readonly #height = $derived(drafts.open ? canvasSize(drafts.open.screen).height : 1);
  readonly tree = $derived(
    elementTree(this.#roots ?? [], { width: this.#width, height: this.#height }),
  );

  #selectedId = $state<string>();
  readonly selected = $derived(
    drafts.open?.items.find((pin) => pin.draftItemId === this.#selectedId),
  );
  readonly selectedElement = $derived(this.tree.byUid.get(this.selected?.nodeUid ?? ''));

  #cursor = $state.raw<{ element?: ScreenElement; byKey: boolean }>({ byKey: false });
  /** The element under the pointer or the keyboard's cursor. */
  readonly hovered = $derived.by(() => {
    const { element } = this.#cursor;
    return element && this.tree.byUid.get(element.node.uid) === element ? element : undefined;
  });
  readonly hoveredByKey = $derived(this.#cursor.byKey);
  marquee = $state.raw<Rect>();

  hover(element: ScreenElement | undefined, byKey = false): void {
    this.#cursor = { element, byKey };
  }

  select(pin: DraftItem | undefined): void {
    this.#selectedId = pin?.draftItemId;
  }

  /** Selects a pin and puts the caret in its comment. */
  write(pin: DraftItem): void {
    this.select(pin);
    this.hover(undefined);
    void tick().then(() => document.getElementById(COMMENT_ID)?.focus());
  }

  /** Leaves the selected pin, with the keyboard's cursor on its element. */
  leave(): void {
    this.hover(this.selectedElement, true);
    this.select(undefined);
    focusPicture();
  }

  /** An element that has a pin gets no second one. */
  place(placement: Placement): DraftItem {
    const { nodeUid } = placement;
    const existing = drafts.open?.items.find((pin) => nodeUid && pin.nodeUid === nodeUid);
    const pin = existing ?? newPin(newId(), placement);
    if (!existing) this.#edit((draft) => addPin(draft, pin));
    return pin;
  }

  pinElement({ node }: ScreenElement): void {
    this.write(this.place(onNode(node, this.tree.size, 'TAP_SELECT')));
  }

  change(changes: Partial<DraftItem>): void {
    const { selected } = this;
    if (selected) this.#edit((draft) => updatePin(draft, selected.draftItemId, changes));
  }

  /** Moves the selected pin, with its comment, to another element. */
  rescope(element: ScreenElement | undefined): void {
    if (element)
      this.change(onNode(element.node, this.tree.size, 'SCOPE_CHIP', this.selected?.tap));
  }

  neighbour(step: Step): ScreenElement | undefined {
    return (
      this.selectedElement && stepFrom(this.tree, this.selectedElement, step, this.selected?.tap)
    );
  }

  remove(pin: DraftItem): void {
    this.#edit((draft) => deletePin(draft, pin.draftItemId));
    focusPicture();
  }

  undo(): void {
    this.#edit(undo);
  }

  redo(): void {
    this.#edit(redo);
  }

  #edit(change: (draft: DraftWorkspace) => DraftWorkspace): void {
    const lifecycle = drafts.open?.lifecycle;
    if (lifecycle === 'editing' || lifecycle === 'capturing') drafts.update(change);
  }
}

export const pins = new Pins();
