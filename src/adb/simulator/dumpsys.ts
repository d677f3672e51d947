import { present } from '../../core/lists';
import { configurationText } from './configuration';
import type { Desktop } from './desktop';
import type { Settings } from './settings';
import { DENSITY, HEIGHT_PX, KEYBOARD_BOX, pixelsOf, WIDTH_PX, type Box } from './widget';
import { appBox, BACK_EDGE, dialogWidget, displayBox, navigationBox } from './windows';

const INNER_DISPLAY = '4619827259835600001';
export const COVER_DISPLAY = '4619827259835600002';

/** What `dumpsys` prints, in the shape of the Android version that `settings.sdk` names. */
export function dumpsys(
  [service, topic = '']: string[],
  desktop: Desktop,
  settings: Settings,
): string {
  const { sdk, locked, keyboard, secure, folded, split, userId, displayScale } = settings;
  const { front, activity, intent } = desktop;
  const dialog = dialogWidget(desktop, settings);
  const { right: width, bottom: height } = pixelsOf(displayBox(settings), displayScale);
  const size = `${width}x${height}`;
  const density = settings.configuration.density * displayScale;
  const unrotated = displayScale === 1 ? `${WIDTH_PX}x${HEIGHT_PX}` : size;
  const base = density === DENSITY && displayScale === 1 ? '' : ` base=${unrotated} ${density}dpi`;
  const frame = (box: Box): string => {
    const { left, top, right, bottom } = pixelsOf(box, displayScale);
    return `[${left},${top}][${right},${bottom}]`;
  };
  const record = `ActivityRecord{5e1f0a2 u${userId} ${front}/${activity}${sdk === 33 ? '}' : ''} t12}`;
  const appWindow = `Window{7b3c9d1 u${userId} ${front}/${activity.replace(/^\./, `${front}.`)}}`;
  const dialogWindow = appWindow.replace('7b3c9d1', '44d0e5a');
  const shade = `Window{2a8e4f6 u0 ${sdk < 30 ? 'StatusBar' : 'NotificationShade'}}`;
  const focus = [
    `  mCurrentFocus=${locked ? shade : dialog ? dialogWindow : appWindow}`,
    `  mFocusedApp=${sdk < 29 ? `AppWindowToken{91c7 token=Token{40de ${record}}}` : record}`,
  ];
  const flags =
    sdk < 28 ? `#8181${secure ? 2 : 0}100` : `LAYOUT_IN_SCREEN${secure ? ' SECURE' : ''}`;
  const window = (
    name: string,
    index: number,
    [word, code]: [string, number],
    box: Box,
  ): string[] => [
    `  Window #${index} ${name}:`,
    `    mAttrs={(0,0)(fillxfill) ty=${sdk < 28 ? code : word}\n      fl=${flags}}`,
    sdk < 31
      ? `    mFrame=${frame(box)}`
      : `    Frames: parent=${frame(displayBox(settings))} frame=${frame(box)}`,
  ];
  const viewport = (id: number, physical: string): string =>
    `DisplayViewport{type=INTERNAL, valid=true, displayId=${id}, uniqueId='local:${physical}', logicalFrame=Rect(0, 0 - ${width}, ${height})}`;

  const [, , widthDp, heightDp] = displayBox(settings);
  const inset = (older: string, newer: string, box: Box, visible = true): string =>
    `        InsetsSource type=${sdk < 34 ? `ITYPE_${older}` : newer} frame=${frame(box)} visible=${visible}`;
  const app = desktop.launchable.includes(topic) ? topic : front;
  const action = intent.link ? `VIEW dat=${intent.link}` : 'MAIN';

  const outputs: Record<string, (string | false)[]> = {
    'window displays': [
      'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
      '  Display: mDisplayId=0',
      `    init=${WIDTH_PX}x${HEIGHT_PX} ${DENSITY}dpi${base} cur=${size} app=${size}`,
      ...(sdk >= 29 ? focus : []),
      `    mRotation=${Number(settings.landscape)} mDeferredRotationPauseCount=0`,
      ...(sdk >= 30
        ? [
            `      * Task{c04b #12 type=standard A=10201:${front} U=0 visible=true mode=${split ? 'multi-window' : 'fullscreen'} sz=1}`,
            `    mAwake=${!settings.asleep} isKeyguardShowing=${locked}`,
            inset('STATUS_BAR', 'statusBars', [0, 0, widthDp, 32]),
            inset('NAVIGATION_BAR', 'navigationBars', navigationBox(settings)),
            settings.gestural &&
              inset('LEFT_GESTURES', 'systemGestures', [0, 0, BACK_EDGE, heightDp]),
            inset('IME', 'ime', KEYBOARD_BOX, keyboard),
          ]
        : []),
    ],
    'window windows': [
      'WINDOW MANAGER WINDOWS (dumpsys window windows)',
      ...(dialog ? window(dialogWindow, 0, ['APPLICATION', 2], dialog.box) : []),
      ...window(appWindow, dialog ? 1 : 0, ['BASE_APPLICATION', 1], appBox(settings)),
      ...(sdk < 29 ? focus : []),
    ],
    'activity activities': [
      `    * Hist  #0: ${record}`,
      `      launchedFromUid=10201 launchedFromPackage=${intent.caller} userId=${userId}`,
      `      Intent { act=android.intent.action.${action} flg=0x10000000 cmp=${front}/${activity} }`,
      `      CurrentConfiguration=${configurationText({ ...settings.configuration, density, landscape: settings.landscape })}`,
      `  ResumedActivity: ${record}`,
      `    mKeyguardShowing=${locked}`,
    ],
    'input_method ': [`  mShowRequested=${keyboard} mShowForced=false mInputShown=${keyboard}`],
    'display ': [
      'DISPLAY MANAGER (dumpsys display)',
      folded && `  mViewports=[${viewport(1, INNER_DISPLAY)}, ${viewport(0, COVER_DISPLAY)}]`,
      !folded &&
        `  mViewports=[${viewport(0, INNER_DISPLAY)}${settings.foldable ? `, ${viewport(1, COVER_DISPLAY)}` : ''}]`,
    ],
    [`package ${app}`]: [
      'Packages:',
      `  Package [${app}] (3f9a1c4):`,
      `    codePath=/data/app/${app}-${settings.build}`,
      '    versionCode=7 minSdk=26 targetSdk=35',
      '    versionName=1.4.0',
      '    flags=[ DEBUGGABLE HAS_CODE ALLOW_BACKUP ]',
    ],
  };
  const unknown = service === 'package' ? `Unable to find package: ${topic}` : '';
  return `${present(outputs[`${service} ${topic}`] ?? [unknown]).join('\n')}\n`;
}
