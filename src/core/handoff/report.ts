import { describeDisplay } from '../display/settings';
import { groupBy, present } from '../lists';
import { drawingOf, MARK_COLOUR } from '../marks/drawing';
import { markedTargetOf } from '../marks/marked-target';
import { marksInWords } from '../marks/request-text';
import { stepsOf } from '../route/wording';
import type { Item } from '../schema/item';
import type { AttachedPicture } from '../schema/mark';
import type { Rect } from '../schema/node';
import type { Screen } from '../schema/screen';
import type { Session } from '../schema/session';
import type { Verification } from '../schema/verification';
import { centreOf, clamp, frameOf, rect, sizeOf } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import { measuredLines } from '../session/measured';
import { currentRound, isAccepted } from '../session/rounds';
import { bySequence } from '../session/session';
import {
  caveatNotes,
  headlineOf,
  isSuspect,
  pixelText,
  verificationOnRecord,
} from '../session/verdicts';
import {
  CHANGE_NAMES,
  doubtAbout,
  itemLabel,
  sessionTitle,
  STATUS_NAMES,
  threadLabel,
  visibleThread,
} from '../session/wording';
import { lineKey } from '../source/lines';
import { counted } from '../text';
import { REPORT_STYLE } from './report-style';

/** Markup, as opposed to text. Whatever else goes into `markup` is escaped. */
class Html {
  constructor(readonly source: string) {}
}

type Content = Html | string | number | false | undefined | Content[];

function sourceOf(content: Content): string {
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return content === false || content === undefined
    ? ''
    : String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function markup(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, at) => part + sourceOf(values[at])).join(''));
}

function frame(box: Rect): Html {
  const { width, height } = sizeOf(box);
  return markup`<rect class="mark" x="${box.left}" y="${box.top}" width="${width}" height="${height}"/>`;
}

/** Each picture is in the file once, and every view of it refers to that. */
function view(screen: Screen, label: string, box: Rect, marks: Content): Html {
  const { width, height } = sizeOf(box);
  return markup`<svg role="img" aria-label="${label}" viewBox="${box.left} ${box.top} ${width} ${height}"><use href="#s-${screen.screenId}"/>${marks}</svg>`;
}

function filled(box: Rect, colour: string): Html {
  const { width, height } = sizeOf(box);
  return markup`<rect x="${box.left}" y="${box.top}" width="${width}" height="${height}" rx="${height / 6}" fill="${colour}"/>`;
}

function pinned(screen: Screen, items: Item[]): Html {
  const size = canvasSize(screen);
  const radius = size.width / 22;
  const targets = items.map((item) => ({
    target: markedTargetOf(item),
    number: item.sequenceNumber,
  }));
  const { lines, tags, badges } = drawingOf(screen, targets, radius);
  const written = ({ at, text, fontSize }: (typeof badges)[number]): Html =>
    markup`<text x="${at.xInWindow}" y="${at.yInWindow}" font-size="${fontSize}">${text}</text>`;
  return view(screen, screen.displayName, frameOf(size), [
    lines.map(({ points, colour, dashed }) => {
      const path = points.map(({ xInWindow, yInWindow }) => `${xInWindow},${yInWindow}`).join(' ');
      return markup`<polyline class="${dashed && 'dashed'}" stroke="${colour}" points="${path}"/>`;
    }),
    tags.map((tag) => [
      filled(tag.box, MARK_COLOUR),
      tag.swatch && filled(tag.swatch.box, tag.swatch.colour),
      written(tag),
    ]),
    badges.map((badge) => [
      markup`<circle cx="${badge.at.xInWindow}" cy="${badge.at.yInWindow}" r="${radius}"/>`,
      written(badge),
    ]),
  ]);
}

/** The screen's whole width around a target, or all of it when the target is not known. */
function closeUp(caption: string, screen: Screen, target: Rect | undefined): Html {
  const { width, height } = canvasSize(screen);
  const band = target ? Math.min(height, sizeOf(target).height + width / 3) : height;
  const top = target ? clamp(centreOf(target).yInWindow - band / 2, 0, height - band) : 0;
  return markup`<figure><figcaption>${caption}</figcaption>${view(screen, caption, rect(0, top, width, top + band), target && frame(target))}</figure>`;
}

function comparison(item: Item, verification: Verification, before: Screen, after: Screen): Html {
  const pixels = pixelText(verification);
  const facts = present([
    ...verification.changes.map(
      (change) => `${CHANGE_NAMES[change.what]}: ${change.before} → ${change.after}`,
    ),
    pixels && `Changed pixels: ${pixels}`,
    ...caveatNotes(verification),
  ]);
  const measured = measuredLines(verification).map(
    ({ text, outcome }) => markup`<p class="muted ${outcome}">${text}</p>`,
  );
  const earlier = verification.roundId !== currentRound(item) && ', as of an earlier round';
  return markup`<div class="pair">${closeUp('Before', before, item.target.boundsInWindow)}${closeUp('After', after, verification.boundsInWindow)}</div>
<p class="${isSuspect(item, verification) && 'suspect'}">${headlineOf(verification)}${earlier}.</p>${measured}${facts.map((fact) => markup`<p class="muted">${fact}</p>`)}`;
}

function attached(pictures: AttachedPicture[] | undefined, files: Map<string, string>): Content {
  const figures = pictures?.map(({ pictureId, name = 'Attached picture' }) => {
    const file = files.get(pictureId);
    return file
      ? markup`<figure><figcaption>${name}</figcaption><img alt="${name}" src="data:image/png;base64,${file}"></figure>`
      : markup`<p class="muted">${name}: its file is missing.</p>`;
  });
  return figures && markup`<div class="attached">${figures}</div>`;
}

function article(item: Item, screens: Map<string, Screen>, files: Map<string, string>): Html {
  const verification = verificationOnRecord(item);
  const before = screens.get(item.screenId);
  const after = screens.get(verification?.screenId ?? '');
  const [source] = item.sourceCandidates;
  const status = present([STATUS_NAMES[item.status], isAccepted(item) && 'accepted']).join(', ');
  const about = present([
    itemLabel(item),
    item.severity === 'high' && 'High severity',
    source && present([lineKey(source).split('/').at(-1), doubtAbout(source)]).join(', '),
  ]).join(' · ');
  const marks = marksInWords(item, before).map((line) => markup`<li>${line}</li>`);
  const thread = visibleThread(item).map(
    ({ text, ...entry }) =>
      markup`<p class="said"><span class="muted">${threadLabel(entry, 'Reviewer')}${text || entry.pictures ? ':' : '.'}</span> ${text}</p>${attached(entry.pictures, files)}`,
  );
  return markup`<article><div class="head"><span class="number">${item.sequenceNumber}</span><span class="muted">${about}</span><span class="status ${item.status}">${status}</span></div>
<p class="text">${item.comment}</p>${marks.length > 0 && markup`<ul class="muted marks">${marks}</ul>`}${attached(item.pictures, files)}${thread}${verification && before && after && comparison(item, verification, before, after)}</article>`;
}

function conditions(screen: Screen): Content {
  const words = describeDisplay(screen);
  return words && markup`<p class="muted">Conditions: ${words}</p>`;
}

function steps(screen: Screen): Content {
  const all = stepsOf(screen);
  return all.length > 0 && markup`<p class="muted steps">${all.join(' → ')}</p>`;
}

/** The screens whose pictures a report shows. */
export function reportScreens({ screens, items }: Session): Screen[] {
  const shown = new Set(
    items.flatMap((item) => [item.screenId, verificationOnRecord(item)?.screenId]),
  );
  return screens.filter(({ screenId }) => shown.has(screenId));
}

/**
 * A session as one HTML file with no script, in pieces, since the whole can outgrow a string.
 * @param pictures each PNG in base64, by the id of its screen or attached picture
 */
export function reportParts(
  session: Session,
  pictures: Map<string, string>,
  date: string,
): string[] {
  const screens = new Map(session.screens.map((screen) => [screen.screenId, screen]));
  const items = session.items.toSorted(bySequence);
  const byScreen = groupBy(items, ({ screenId }) => screenId);
  const tally = [...groupBy(items, ({ status }) => status)].map(
    ([status, { length }]) => `${length} ${STATUS_NAMES[status].toLowerCase()}`,
  );
  const facts = present([
    session.name && session.packageName,
    session.simulated && 'The simulated demo phone, not a real app',
    date,
    `${counted(items.length, 'request')}${tally.length > 0 ? `: ${tally.join(', ')}` : ''}`,
  ]);
  const images = reportScreens(session).map((screen) => {
    const { width, height } = canvasSize(screen);
    const picture = pictures.get(screen.screenId);
    return (
      picture &&
      markup`<image id="s-${screen.screenId}" width="${width}" height="${height}" href="data:image/png;base64,${picture}"/>`
    );
  });
  const sections = session.screens.map((screen) => {
    const own = byScreen.get(screen.screenId);
    return (
      own &&
      markup`<section>${pinned(screen, own)}<div><h2>${screen.displayName}</h2>${conditions(screen)}${steps(screen)}${own.map((item) => article(item, screens, pictures))}</div></section>\n`
    );
  });
  return [
    markup`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${sessionTitle(session)}: feedback</title><style>${new Html(REPORT_STYLE)}</style>
<main><header><h1>${sessionTitle(session)}</h1><p class="muted">${facts.join(' · ')}</p></header>\n`,
    ...sections,
    markup`</main><svg class="pictures">`,
    ...images,
    markup`</svg></html>\n`,
  ].map(sourceOf);
}
