import type { Point, SemanticsNode } from '../schema/node';
import type { NodeStyle, RouteStep } from '../schema/route';
import type { Screen } from '../schema/screen';
import { centreOf, contains } from '../screen/geometry';
import { mergedNodes } from '../screen/screen';

/** A password that is shown in the clear is not marked as one. */
const SECRET_FIELD = /pass|pwd|secret|token|otp|cv[cv]|card|code|(\b|_)pin(\b|_)/i;

/**
 * A point in the field that takes the typing. Nothing if the tree leaves a doubt.
 * @param tapped where the reviewer touched last
 * @param typed the tree was read after the typing began
 */
export function fieldOn(
  screen: Screen,
  tapped: Point | undefined,
  typed: boolean,
): Point | undefined {
  const fields = mergedNodes(screen).filter(
    ({ actions, editableText }) => actions.includes('SetText') && (!typed || editableText),
  );
  const isTapped = ({ boundsInWindow }: SemanticsNode): boolean =>
    tapped !== undefined && contains(boundsInWindow, tapped);
  const [field, another] = fields.some(isTapped) ? fields.filter(isTapped) : fields;
  return field && !another ? centreOf(field.boundsInWindow) : undefined;
}

function styleOf({ element, layout }: RouteStep): NodeStyle | undefined {
  const [, style = -1] = (element && layout?.nodes[element.node]) ?? [];
  return layout?.styles[style];
}

export function touchesField(step: RouteStep): boolean {
  return styleOf(step)?.actions.includes('SetText') ?? false;
}

/** Whether a step types into a field that is known, and known not to take a secret. */
export function mayKeepText(step: RouteStep): boolean {
  const { action, element, covered } = step;
  const names = [element?.label, element?.row, element?.id].join(' ');
  const secret = styleOf(step)?.isPassword || covered || SECRET_FIELD.test(names);
  return action === 'type' && touchesField(step) && !secret;
}
