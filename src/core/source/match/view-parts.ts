import { mentionsOf } from '../index/graph';
import type { Use } from '../index/texts';
import type { Features } from './features';
import { withFeatures, type LineMatch } from './line-match';
import type { ScoredHit, ScreenMatch } from './screen-match';
import { descendantsOf, type ScreenNode } from './screen-nodes';

const PREFERENCE_PART =
  /^(summary|checkbox|switch_?[wW]idget|widget_frame|icon(_frame)?|seekbar(_value)?)$/;
const MAX_LEVELS = 6;
const MAX_UNITS = 40;
const MAX_MATCHES = 3;

function ancestorsOf(shown: ScreenNode): ScreenNode[] {
  const ancestors: ScreenNode[] = [];
  for (let each = shown.parent; each && ancestors.length < MAX_LEVELS; each = each.parent)
    ancestors.push(each);
  return ancestors;
}

function partOf(
  { hit, score, support }: ScoredHit,
  kind: Features,
  screen: ScreenMatch,
): LineMatch {
  const { unit, call, mention } = hit;
  return withFeatures(
    { unit, call, line: mention.line, features: kind, basis: 'position', hits: [], support },
    { ownerScore: Math.log(Math.min(1, score)) },
    screen.weights,
  );
}

/** A Spinner, a tab bar or a toolbar makes its own children, which no layout declares. */
function widgetsAround(shown: ScreenNode, screen: ScreenMatch): LineMatch[] {
  for (const ancestor of ancestorsOf(shown)) {
    const best = screen.hitsOf(ancestor).find(({ hit }) => hit.mention.kind === 'id');
    if (!best?.hit.call || best.score < screen.noSource) continue;
    const { unit, call, mention } = best.hit;
    const hasChildren = unit.file.outline.calls[mention.call + 1]?.parent === mention.call;
    const isList = call.widget === 'list' || /(Frame|Linear)Layout|Container/.test(call.name);
    if (hasChildren && !call.name.endsWith('bar')) return [];
    const own = screen.hitsOf(shown).find(({ hit }) => !hit.byTag)?.score ?? 0;
    const hasOwnLine = own / (own + screen.noSource);
    return [partOf(best, { insideList: isList, insideWidget: !isList, hasOwnLine }, screen)];
  }
  return [];
}

/** A preference's switch, value and icon come from the line that gives the row its title. */
function preferenceRows(shown: ScreenNode, screen: ScreenMatch): LineMatch[] {
  if (!shown.ids.slice(0, 2).some((id) => PREFERENCE_PART.test(id))) return [];
  for (const row of ancestorsOf(shown)) {
    const [title, another] = descendantsOf(row).filter(({ role }) => role === 'title');
    if (!title) continue;
    const hits = another || title === shown ? [] : screen.hitsOf(title);
    return hits
      .filter(({ hit }) => !hit.byTag && !hit.unit.name.startsWith('layout/'))
      .slice(0, MAX_MATCHES)
      .map((hit) => partOf(hit, { preferenceRow: true }, screen));
  }
  return [];
}

function setters(uses: Use[], kind: Features, screen: ScreenMatch): LineMatch[] {
  return uses
    .map(({ unit, mention: { line } }) => ({ unit, line, support: screen.presence(unit) }))
    .filter(({ support }) => support > 0)
    .map((setter) =>
      withFeatures(
        { ...setter, features: kind, basis: 'position', hits: [] },
        {
          setterOnScreen: Math.log(setter.support),
          ...screen.featuresOfFile(setter.unit.file.path),
        },
        screen.weights,
      ),
    )
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_MATCHES);
}

/** The code that gives a view its text: by the view's id, or by its part in a dialog or a bar. */
function settersOf({ id, role, labels }: ScreenNode, screen: ScreenMatch): LineMatch[] {
  if (labels.every(({ channel }) => channel === 'tag')) return [];
  const byId = id ? screen.index.texts.setters(id) : [];
  const byRole = (role ? screen.presentUnits.slice(0, MAX_UNITS) : []).flatMap((unit) =>
    mentionsOf(unit)
      .filter((mention) => mention.kind === 'setter' && mention.role === role)
      .map((mention) => ({ unit, mention })),
  );
  return [
    ...setters(byId, { setsView: true }, screen),
    ...setters(byRole, { setsRole: true }, screen),
  ];
}

/** The lines of an Android view that is a part of a widget, a row or a dialog, or that code fills. */
export function viewParts(shown: ScreenNode, screen: ScreenMatch): LineMatch[] {
  if (shown.ids.length === 0) return [];
  return [
    ...widgetsAround(shown, screen),
    ...preferenceRows(shown, screen),
    ...settersOf(shown, screen),
  ];
}
