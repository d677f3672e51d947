import { addPin, amendPin, deletePin, redo, undo, updatePin } from '../../core/draft/history';
import { toggleElement, withMark } from '../../core/marks/editing';
import { newPin, onArea, onNode, type Placement } from '../../core/target/placement';
import type { DraftItem, DraftOperation, DraftWorkspace } from '../../core/schema/draft';
import type { Mark } from '../../core/schema/mark';
import { elementTree, stepFrom, type ScreenElement, type Step } from '../../core/screen/elements';
import { frameOf } from '../../core/screen/geometry';
import { canvasSize } from '../../core/screen/screen';
import type { Ports } from '../../workflows/page/ports';
import { COMMENT_ID, focusPicture, focusSoon } from '../browser/focus';
import { Sketch } from './sketch.svelte';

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

  readonly all = $derived(this.#draft?.items ?? []);

  #selectedId = $state<string>();
  readonly selected = $derived(this.all.find((pin) => pin.draftItemId === this.#selectedId));
  readonly selectedElement = $derived(this.tree.byUid.get(this.selected?.nodeUid ?? ''));

  #cursor = $state.raw<{ element?: ScreenElement; pinId?: string; byKey: boolean }>({
    byKey: false,
  });
  /** The element under the pointer or the keyboard's cursor. */
  readonly hovered = $derived.by(() => {
    const { node } = this.#cursor.element ?? {};
    const element = node && this.tree.byUid.get(node.uid);
    return element?.node === node ? element : undefined;
  });
  readonly hoveredByKey = $derived(this.#cursor.byKey);
  /** The pin that the keyboard's cursor is on: the one just left, or that of the element. */
  readonly underCursor = $derived.by(() => {
    const { byKey, pinId } = this.#cursor;
    if (!byKey) return undefined;
    return this.all.find((pin) => pin.draftItemId === pinId) ?? this.#pinOn(this.hovered?.node.uid);
  });

  readonly sketch = new Sketch();
  /** The last step of the history, if further changes of the same run are to join it. */
  #run?: { name: string; step?: DraftOperation };

  constructor(private readonly needs: Pick<Ports, 'clock' | 'drafts'>) {}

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
    this.sketch.use('select');
    focusSoon(`#${COMMENT_ID}`);
  }

  /** Leaves the selected pin, with the keyboard's cursor on it. */
  leave(): void {
    this.#cursor = { element: this.selectedElement, pinId: this.#selectedId, byKey: true };
    this.select(undefined);
    this.sketch.use('select');
    focusPicture();
  }

  /** An element that has a pin gets no second one. */
  place(placement: Placement): DraftItem {
    return this.#pinOn(placement.nodeUid) ?? this.#add(placement);
  }

  pinOf({ node }: ScreenElement): DraftItem {
    return this.place(onNode(node, this.tree.size, 'TAP_SELECT'));
  }

  /** @param further adds it to the selected request, if there is one */
  pinElement(element: ScreenElement, further = false): void {
    const adds = further || this.sketch.tool === 'add';
    const { selected, tree } = this;
    if (adds && selected) this.change({ marks: toggleElement(selected, element.node, tree.size) });
    this.write((adds && selected) || this.pinOf(element));
  }

  /** Starts a request about the whole screen, or goes back to one that is still empty. */
  noteScreen(): void {
    const { size } = this.tree;
    const empty = this.all.find((pin) => pin.wholeScreen && !pin.comment);
    const placement = { ...onArea(frameOf(size), size), label: 'Whole screen' };
    this.write(empty ?? this.#add(placement, { wholeScreen: true }));
  }

  /** Adds a mark to the selected request, or else to the one at `placement`, in one step. */
  addMark(mark: Mark, placement: Placement): void {
    const pin = this.selected ?? this.#pinOn(placement.nodeUid);
    this.write(pin ?? this.#add(placement, { marks: [mark] }));
    if (pin) this.change({ marks: withMark(pin, mark) });
  }

  /** @param run changes in a row with the same name are undone as one */
  change(changes: Partial<DraftItem>, run?: string): void {
    const { selected } = this;
    if (!selected) return;
    const name = run && `${selected.draftItemId} ${run}`;
    this.#edit((draft) => {
      const last = draft.history.undoStack.at(-1);
      const joins = last && last === this.#run?.step && name === this.#run.name;
      const next = joins
        ? amendPin(draft, changes)
        : updatePin(draft, selected.draftItemId, changes);
      const dropped = next.history.undoStack.length < draft.history.undoStack.length;
      this.#run = name && !dropped ? { name, step: next.history.undoStack.at(-1) } : undefined;
      return next;
    });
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
    this.sketch.use('select');
    focusPicture();
  }

  undo(): void {
    this.#edit(undo);
  }

  redo(): void {
    this.#edit(redo);
  }

  #pinOn(nodeUid: string | undefined): DraftItem | undefined {
    return this.all.find((pin) => nodeUid && pin.nodeUid === nodeUid);
  }

  #add(placement: Placement, fields?: Partial<DraftItem>): DraftItem {
    const pin = { ...newPin(this.needs.clock.newId(), placement), ...fields };
    this.#edit((draft) => addPin(draft, pin));
    return pin;
  }

  #edit(change: (draft: DraftWorkspace) => DraftWorkspace): void {
    const { lifecycle, workspaceId = '' } = this.#draft ?? {};
    if (lifecycle === 'editing' || lifecycle === 'capturing')
      this.needs.drafts.update(workspaceId, change);
  }
}
