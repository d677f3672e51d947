import { addPin, deletePin, redo, undo, updatePin } from '../../core/draft/history';
import { newPin, onNode, type Placement } from '../../core/target/placement';
import type { DraftItem, DraftWorkspace } from '../../core/schema/draft';
import type { Rect } from '../../core/schema/node';
import { elementTree, stepFrom, type ScreenElement, type Step } from '../../core/screen/elements';
import { canvasSize } from '../../core/screen/screen';
import type { Ports } from '../../workflows/page/ports';
import { COMMENT_ID, focusPicture, focusSoon } from '../browser/focus';

/** What the reviewer points at in the open draft, and what they do to its pins. */
export class Pins {
  readonly #draft = $derived.by(() => this.needs.drafts.open);
  // Each of these changes only with the capture, so a keystroke does not rebuild the tree.
  readonly #roots = $derived(this.#draft?.screen.roots);
  readonly #width = $derived(this.#draft ? canvasSize(this.#draft.screen).width : 1);
  readonly #height = $derived(this.#draft ? canvasSize(this.#draft.screen).height : 1);
  readonly tree = $derived(
    elementTree(this.#roots ?? [], { width: this.#width, height: this.#height }),
  );

  #selectedId = $state<string>();
  readonly selected = $derived(
    this.#draft?.items.find((pin) => pin.draftItemId === this.#selectedId),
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
  /** Set while the next click or drag on the picture covers, and does not pin. */
  covering = $state(false);

  constructor(private readonly needs: Pick<Ports, 'clock' | 'drafts'>) {}

  setCovering(covering: boolean): void {
    this.covering = covering;
  }

  drag(marquee: Rect | undefined): void {
    this.marquee = marquee;
  }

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
    focusSoon(`#${COMMENT_ID}`);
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
    const existing = this.#draft?.items.find((pin) => nodeUid && pin.nodeUid === nodeUid);
    const pin = existing ?? newPin(this.needs.clock.newId(), placement);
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
    const { lifecycle, workspaceId = '' } = this.#draft ?? {};
    if (lifecycle === 'editing' || lifecycle === 'capturing')
      this.needs.drafts.update(workspaceId, change);
  }
}
