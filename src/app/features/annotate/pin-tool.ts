import type { Point, Rect } from '../../../core/schema/node';
import { pixelsPerUnit } from '../../../core/screen/screen';
import { coverRegion } from '../../../workflows/page/cover';
import { COMMENT_ID } from '../../browser/focus';
import { letterOf } from '../../browser/keys';
import type { App } from '../../state/app';
import type { ToolName } from '../../state/sketch.svelte';
import type { Modifiers, StageTool } from '../../ui/stage/tool';
import { addTool } from './tools/add';
import { arrowTool } from './tools/arrow';
import { addArea, toggleTool } from './tools/commands';
import { boxAtCursor, coverTool } from './tools/cover';
import { steerCrosshair } from './tools/crosshair';
import { eyedropperTool } from './tools/eyedropper';
import { grabAt } from './tools/grab';
import { moveTool } from './tools/move';
import { selectTool } from './tools/select';
import type { PinTool } from './tools/tool';

/** All that is one character, or begins one, except for the keys that zoom and confirm. */
const TYPES = /^([^-+=0 ]|Dead)$/u;

/** The pointer and the keys on a frozen screen. It hands them to the tool in use. */
export function pinTool(app: App): StageTool {
  const { colours, drafts, pins, attempt } = app;
  const { sketch } = pins;

  const cover = (box: Rect): void => attempt(() => coverRegion(app, box));
  const add = addTool(pins);
  const move = moveTool(pins, () => (drafts.open ? pixelsPerUnit(drafts.open.screen) : 1));
  const tools: Record<ToolName, PinTool> = {
    add,
    move,
    select: selectTool(pins, { add, move }),
    arrow: arrowTool(pins),
    eyedropper: eyedropperTool(pins, colours),
    cover: coverTool(pins, cover),
  };
  const tool = (): PinTool => tools[sketch.tool];

  const letters: Partial<Record<string, () => void>> = {
    A: () => addArea(pins),
    R: () => toggleTool(pins, 'arrow'),
    M: () => toggleTool(pins, 'move'),
    I: () => toggleTool(pins, 'eyedropper'),
    N: () => pins.noteScreen(),
    C() {
      const box = sketch.tool === 'select' && boxAtCursor(pins);
      if (box) cover(box);
      else toggleTool(pins, 'cover');
    },
  };

  let dragging = false;

  function aim(at: Point | undefined): void {
    if (tool().keyboard === 'crosshair') sketch.crosshair = at && { at, byKey: false };
  }

  function hover(at?: Point, held: Modifiers = {}): void {
    sketch.measuring = held.alt === true;
    aim(at);
    tool().hover?.(at, held);
  }

  /** While a pin is selected, what is typed is its comment. The key lands where the focus is by then. */
  function passToComment(): false {
    const field = document.getElementById(COMMENT_ID) as HTMLTextAreaElement | null;
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
    return false;
  }

  function key(event: KeyboardEvent): boolean {
    // Windows reports AltGr as Ctrl and Alt.
    if ((event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph')) return false;
    if (pins.selected && TYPES.test(event.key)) return passToComment();
    const { keyboard, key: own } = tool();
    if (keyboard ? steerCrosshair(pins, tool(), event) : own?.(event)) return true;

    const pin = pins.selected ?? pins.underCursor;
    const command = event.altKey || event.repeat ? undefined : letters[letterOf(event) ?? ''];
    if (event.key === 'Escape' && sketch.tool !== 'select') sketch.use('select');
    else if (event.key === 'Escape') pins.leave();
    else if (pin && (event.key === 'Delete' || event.key === 'Backspace')) pins.remove(pin);
    else if (command) command();
    else return false;
    return true;
  }

  return {
    get cursor() {
      return sketch.cursor ?? 'crosshair';
    },
    hover,
    holdsBeside: (at) => sketch.tool === 'select' && grabAt(pins, at) !== undefined,
    modify(held, at) {
      const measures = held.alt === true;
      const changes = measures !== sketch.measuring || !pins.selected || pins.hovered;
      if (at && changes && !pins.hoveredByKey && !sketch.crosshair?.byKey) hover(at, held);
      sketch.measuring = measures;
    },
    click(at, _, held = {}) {
      sketch.refusal = undefined;
      // The first click has done the work, and the second has only taken the focus.
      if (!held.repeated) tool().click(at, held);
      else if (pins.selected && sketch.tool === 'select') pins.write(pins.selected);
    },
    drag(span, held = {}) {
      if (dragging && !span) sketch.preview = undefined;
      dragging = span !== undefined;
      if (!span) return;
      aim(span[1]);
      tool().drag?.(...span, held);
    },
    dragEnd(from, to, _, held = {}) {
      sketch.refusal = undefined;
      tool().drop(from, to, held);
    },
    key,
  };
}
