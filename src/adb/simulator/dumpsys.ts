import { present } from '../../core/lists';
import type { Desktop } from './desktop';
import type { Settings } from './settings';
import { DENSITY, HEIGHT_PX, WIDTH_PX } from './widget';

export const INNER_DISPLAY = '4619827259835600001';
export const COVER_DISPLAY = '4619827259835600002';

/** What `dumpsys` prints, in the shape of the Android version that `settings.sdk` names. */
export function dumpsys(
  [service, topic = '']: string[],
  desktop: Desktop,
  settings: Settings,
): string {
  const { sdk, locked, keyboard, secure, folded } = settings;
  const { front, activity } = desktop;
  const size = `${WIDTH_PX}x${HEIGHT_PX}`;
  const record = `ActivityRecord{5e1f0a2 u0 ${front}/${activity}${sdk === 33 ? '}' : ''} t12}`;
  const appWindow = `Window{7b3c9d1 u0 ${front}/${front}${activity}}`;
  const shade = `Window{2a8e4f6 u0 ${sdk < 30 ? 'StatusBar' : 'NotificationShade'}}`;
  const focus = [
    `  mCurrentFocus=${locked ? shade : appWindow}`,
    `  mFocusedApp=${sdk < 29 ? `AppWindowToken{91c7 token=Token{40de ${record}}}` : record}`,
  ];
  const flags =
    sdk < 28 ? `#8181${secure ? 2 : 0}100` : `LAYOUT_IN_SCREEN${secure ? ' SECURE' : ''}`;
  const viewport = (id: number, physical: string): string =>
    `DisplayViewport{type=INTERNAL, valid=true, displayId=${id}, uniqueId='local:${physical}', logicalFrame=Rect(0, 0 - ${WIDTH_PX}, ${HEIGHT_PX})}`;

  const outputs: Record<string, (string | false)[]> = {
    'window displays': [
      'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
      '  Display: mDisplayId=0',
      `    init=${size} ${DENSITY}dpi cur=${size} app=${size}`,
      ...(sdk >= 29 ? focus : []),
      ...(sdk >= 30
        ? [
            `      * Task{c04b #12 type=standard A=10201:${front} U=0 visible=true mode=fullscreen sz=1}`,
            `    mAwake=true isKeyguardShowing=${locked}`,
            `        InsetsSource type=${sdk < 34 ? 'ITYPE_IME' : 'ime'} frame=[0,1500][${WIDTH_PX},${HEIGHT_PX}] visible=${keyboard}`,
          ]
        : []),
    ],
    'window windows': [
      'WINDOW MANAGER WINDOWS (dumpsys window windows)',
      `  Window #0 ${appWindow}:`,
      `    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION\n      fl=${flags}}`,
      ...(sdk < 29 ? focus : []),
    ],
    'activity activities': [`  ResumedActivity: ${record}`, `    mKeyguardShowing=${locked}`],
    'input_method ': [`  mShowRequested=${keyboard} mShowForced=false mInputShown=${keyboard}`],
    'display ': [
      'DISPLAY MANAGER (dumpsys display)',
      folded && `  mViewports=[${viewport(1, INNER_DISPLAY)}, ${viewport(0, COVER_DISPLAY)}]`,
      !folded && `  mViewports=[${viewport(0, INNER_DISPLAY)}]`,
    ],
    [`package ${front}`]: [
      'Packages:',
      `  Package [${front}] (3f9a1c4):`,
      '    versionCode=7 minSdk=26 targetSdk=35',
      '    versionName=1.4.0',
      '    flags=[ DEBUGGABLE HAS_CODE ALLOW_BACKUP ]',
    ],
  };
  const unknown = service === 'package' ? `Unable to find package: ${topic}` : '';
  return `${present(outputs[`${service} ${topic}`] ?? [unknown]).join('\n')}\n`;
}
