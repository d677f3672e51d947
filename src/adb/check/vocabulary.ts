/** The words that our commands and parsers use, and those of Android's usual errors. */
const WORDS = `
a am and android androidx ANR apk App app APPLICATION ApplicationExitInfo AppWindowToken are at auto
Activities activities Activity activity ActivityRecord add action all already as attrs available
b base beginning brief c cannot Can Capturing cat category cmd command configuration Configuration
compressed could crash CurrentConfiguration custom custom_bedtime custom_schedule com d data date
DEBUGGABLE default Denial denied density dev device display Display DisplayDeviceInfo displays
DisplayViewport dump dumped dumpsys E epoch ERROR Error error etime EXIT EXITING Exception exit
extras F f failed false file find flags focused font_scale for found frame Frames frames freeform from
fullscreen get getevent getprop gfxinfo Graphics has h264 Heap Hidden hierarchy hierchary Hist I id idle
ime implementation in inaccessible INFO info input input_method InsetsSource intent Intent INTERNAL is
isKeyguardShowing Janky Java java keyevent Killed land lang LAUNCHER ldltr ldrtl legacy limit list local
locale Locales locales logcat lp m MAIN main manufacturer max meminfo min mode model multi navigation_mode
navigationBars NavigationBar Native night Night No no node not NotificationShade null o of open option
Option or output Override p Package package Packages packages packageinstaller path percentile
Permission permission permissioncontroller Physical pidof pinned pm port primary process product ps PSS
query rate real Rect registered release rendered requires Resumed ResumedActivity rm ro root RSS
screen screencap screenrecord sdk secondary SECURE secure SecurityException service settings sh shell size
split stat state StatusBar statusBars such Summary system systemGestures systemui t Task the time
TOTAL Total tmp to Token true UI uiautomator uimode Unable undefined Unknown Unrecognized user
user_rotation accelerometer_rotation v V value version VIEW Views W Warning was Window window windows wm
x xml yes z bit build format s c Y D bin apps
`;

const KNOWN = new Set(WORDS.split(/\s+/));

const SHAPES = [
  /^\d{1,8}(x\d+|dpi|dp|ms|th)?$/,
  /^(sw|w|h)\d+dp$/,
  /^([ut]|event)\d{1,6}$/,
  // A flag word or an object's hash.
  /^(0x)?(?=.*\d)[\da-f]{1,8}$/,
  /^(ITYPE|ABS|INPUT_PROP|ROTATION|BASE|APPLICATION|INJECT|BTN)_[A-Z_\d]+$/,
  /^m(Top|Last)?ResumedActivity$/,
  /^[A-Z][A-Za-z]+Exception$/,
];

export function isKnownWord(word: string): boolean {
  return KNOWN.has(word) || SHAPES.some((shape) => shape.test(word));
}
