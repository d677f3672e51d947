import type { PropertyKind } from '../../../schema/property';
import { words } from './words';

/** `colour`, `scale` and `space` each stand for two properties. What is spoken of decides which. */
export type Topic = PropertyKind | 'colour' | 'scale' | 'space';
export type Cue = [topic: Topic, weight: number, words: RegExp];

/** After "should", any other verb says what an element is to do. */
const STATE_VERBS = [
  'be|have|look|say|read|match|use|stand|feel|sit|line|get|take up|fill|span|pop|stretch|shrink|grow',
  'mention|explain|tell|spell|follow|blend|fit|align|include|lose|touch|hug|really|probably|not|also|just|only',
].join('|');

function cue(topic: Topic, weight: number, ...lists: string[]): Cue {
  return [topic, weight, words(lists.join('|'))];
}

/** The English words that point to each topic, and how strongly. */
export const CUES: Cue[] = [
  cue(
    'wording',
    5,
    'rename|reword*|rephras*|relabel*|wording|typos?|spelling|misspel*|translat(e|ed|ion)|untranslated',
    '(should|could|to|just|rather) (say|read(?= +"))|should read|call (it|this|them)|be called|label (it|this)',
  ),
  cue(
    'wording',
    3,
    'says?|mention*|spell(ed)? (it |this )?out|abbreviat*|jargon|phras*|grammar|plural|singular|punctuation',
    'full stop|exclamation|colon|ellipsis|capitali[sz]*|(sentence|title|lower|upper)[ -]?case|the words?|wordy',
    'shorten|reads (like|as|oddly|badly)|sounds?|in (english|chinese|german|spanish|french)|localis*|localiz*',
    'capitals|apostrophe|comma|hyphen|(trailing|double) space|(date|time|hour|number|currency) format|decimals?|acronym',
    '(short|long)er (label|text|title|name|sentence|copy)|more (specific|descriptive|natural|concise)|call to action',
  ),
  cue(
    'wording',
    1.5,
    'copy|vague|unclear|confusing|cryptic|explain*|friendl*|clearer|too long|technical|caps|formal|tone',
    'tell (the )?users?|change (it |this )?to|means?|drop the|write|plain (words|english|language)|for example|an example|placeholder text',
  ),
  cue('wording', 0.7, 'text|label|title|hint|placeholder|message|name'),

  cue(
    'action',
    5,
    'tapping|clicking|pressing|toggling|selecting|choosing|picking|(on|a|one|single|double|long)[ -](tap|click|press)',
    '(when|after|if|once) (i |you |it.s |it is |this is |the user )?(tap|click|press|hit|select(?!ed)|toggl|switch|turn)*',
    'nothing happens|does(n.t| not) do anything|does nothing|takes? (me|you|the user|us)|confirmation',
    'ask (me )?(for|to|before|first)|tappable|clickable',
  ),
  cue(
    'action',
    3.2,
    `(should(n.t)?|ought to|must)( (also|not|just|only|first|really|probably))* (?!(${STATE_VERBS})\\b)[a-z]+`,
    '(delet|remov|sav|clos|shar|send|submitt|cancell?|switch|refresh|add|edit|search|go|turn|swip)ing(?! (is|looks))',
    '(hook|wire) (it |this )?up|wrong (screen|page|place)|(kicks|drops|throws|logs|signs) (me|you)',
    '(make|have|let) (it|this|that|the \\w+)( button| row)? (also )?(open|go|show|close|jump|launch|copy|save|start|toggle|clear)',
  ),
  cue(
    'action',
    2.2,
    '(?<!an )opens?|opening|navigat(e|es|ing)|go(es)? (straight |back |directly )?to|jump to|snackbar|toast|haptic|vibrat*',
    'straight away|immediately|confirm|launch(es)?|redirect*|link (it |this )?to|warn',
    'let (me|us|people|users?)|(send|bring) (me|people|users?|them)|without (clos|ask|leav|open)*',
  ),

  cue(
    'action',
    1.7,
    '(an|to) undo|remembers?|persists?|(after|on) (a )?restart|resets?|validat*|clos(es|e (it|the))|dismiss(es)?|exits?|quits?|los(es|ing)',
    'wipes?|clears?|(dis|en)able|prevent|(expand|collapse|play|scroll|select|sort|reload)s? (the|it|from|to|all|by)',
    '(screen|page|form|sheet|dialog|browser|picker|list) instead|instead of (a|the) (\\w+ )?(screen|page|dialog|sheet)',
    'first$|automatically|permission|log(ged)? ?(in|out)',
  ),

  cue(
    'icon',
    2.5,
    'chevron|emoji|(outlined?|filled|solid|rounded) (version|variant|icon|one|style|set)',
    '(different|another|other|better|wrong|new|proper) (icon|image|picture|logo|illustration)',
    '(swap|replace|change) (this |the |that )?(\\w+ )?(icon|image|picture|logo|illustration)',
  ),
  cue('icon', 1.6, 'icons?|glyph|symbol*|pictogram'),
  cue(
    'icon',
    1.2,
    'arrow|star|heart|bin|trash|gear|cog|pencil|magnif*|hamburger|(three|3)[ -]dots?|kebab|tick|check ?mark',
    'bell|cross|plus sign|funnel|house|bookmark|clock|plane|padlock|logo|eye',
  ),
  cue(
    'icon',
    0.8,
    'swap|replace|use an?|instead( of)?|rather than|looks like an?|misleading|suggests?',
  ),

  cue(
    'shape',
    4,
    'corners?|radius|round(er|ed)?(?! (version|variant|icon|set|the (content|text|label)))|squarer?|squared|pill[ -]shaped?|(a|as|into|full) pills?',
    'circular|(a|perfect) circles?|sharp(er)?|boxy|shadows?|elevat*|capsule|curv*|rectang*|oval|pointy|hairline',
    'soft(en|er) (the )?edges|lift(ed)?|depth',
  ),
  cue(
    'shape',
    3,
    '(?<!(touch(es|ing)?|to|against|from|hug(s|ging)?) (the|its) (\\w+.s |\\w+ )?)borders?',
    'outline(?! (version|variant|icon|one|style))|stroke|(too|looks?|feels?|so|it|them) flat|flat(ten|ter)|raised',
  ),

  cue(
    'background',
    4,
    'backgrounds?(?! (service|task|sync))|bg|(?<!to |should )fill(?! (the|in))|backdrop',
    '(circle|square|disc|box|strip|bar|area|panel|pill|colou?r|scrim|band) behind|gradient',
  ),
  cue(
    'background',
    1.2,
    'highlight*|filled|solid|transparent|translucent|opaque|tinted|see[ -]through',
  ),
  cue('text-colour', 5, '(text|font|label|title) colou?r'),
  cue(
    'text-colour',
    1.5,
    '(hard|difficult|impossible) to (read|see|make out)|(barely|hardly|can.t|cannot) (be )?(read*|see)',
    'unreadable|illegible|legib*|readab*',
  ),
  cue(
    'colour',
    3,
    'colou?r(s|ed|ful)?|tint|contrast|faint|pale|dim|dull|muted|fade[ds]?|washed[ -]out|dark(er|en)|garish|saturated',
    'light(er|en)(?! (weight|font))|bright(er|en)?|too (light|dark)|(barely|hardly) visible|invisible|disappears',
    'vanishes|gets lost|accent|red|green|blue|yellow|orange|purple|violet|pink|teal|amber|gold|brown|navy|cyan',
    'indigo|beige|cream|gr[ae]y(ed|ish)?|black|white(?! ?space)|#[\\da-f]{3,8}',
    'blends?|mute|barely there|opacity|shade|hue|neon|vivid|drab|lime|maroon|silver|charcoal|mint|coral|magenta',
  ),
  cue(
    'colour',
    1.7,
    'stands? out|brand|looks disabled|tone (it |this )?down|tell .* (from|apart)|harsh|subtle(r)?',
  ),

  cue(
    'text-size',
    4.5,
    'font(?! colou?r)|(semi|extra)?[ -]?bold(er|ed)?|unbold|italics?|typeface|typography|weight|underlined?',
    '\\d+ ?(sp|pt)|(text|type) size|line (height|spacing)|letter[ -]spacing|monospaced?|serif',
  ),
  cue(
    'text-size',
    1.5,
    'heavy|heavier|squint*|shout*|loud|emphasi[sz]*|prominen*|a notch|a (point|step) or two|(small|tiny) to read',
    'points|wraps?|(on|onto) (one|two|a single) lines?|like a (heading|title)|hierarchy|(fine|small) print',
  ),
  cue(
    'size',
    4.5,
    '(tap|touch|hit) (target|area)s?|(hard|difficult|fiddly|easier|small) to (tap|hit|press)',
  ),
  cue(
    'size',
    3,
    'tall(er)?|too short|shorter|wide(r|n)?|narrow(er)?|width|height|thick(er)?|slimmer|chunky|takes? up|span|stretch|thumb',
    'too high|skinny|stubby|bulky|squat|(too much|less|half( of)?) (the )?screen|(takes?|eats?|hogs?|uses?) (up )?(too much|half|most)',
    'whole (row|line)|shorten (this|the) (button|bar|field|card|row)',
  ),
  cue(
    'scale',
    3,
    'big(ger|gest)?(?! (gap|hole|space))|large(r|st)?|small(er|est)?|tiny|huge|giant|massive|enormous|oversized?|undersized|size[ds]?|shrink',
    'enlarge|scale|bump|dominates?|microscopic|dwarf*|minuscule|gigantic|(double|halve) (it|this|the)',
  ),
  cue(
    'scale',
    1.3,
    'thin(ner)?|\\d+ ?(dp|px)|(to|try|be|this|it|them|about|around) \\d\\d(?! ?[a-z%:])|\\d\\d (is|would|will)',
    'increase|decrease|reduce|grow|steps? (up|down)|by a (third|quarter)|by half',
  ),

  cue('padding', 5, 'padding|pad|padded|insets?'),
  cue(
    'padding',
    3,
    'inside|inner|within|edges?|(to|against|touch(es|ing)?|hugs?|hugging) (the|its) (\\w+.s |\\w+ )?(borders?|sides?|outline)',
    '(room|space|air) (all )?around|left and right|above and below|top and bottom|(both|the|either) sides?|indent*|flush',
    'side margins?',
  ),
  cue(
    'gap',
    5,
    'gaps?|gutters?|(space|spacing|room|distance|air|margin|separation|\\d+ ?(dp|px)) (in )?between|apart|each other',
    '(close|crammed|squashed|squeezed|packed|stuck|bunched|jammed|closer|tight|runs?) together|spread',
    'space (\\w+ ){1,3}out|spaced|(far|miles|away|further|farther) (away )?from|(almost|nearly) touch(es|ing)?$|hole',
  ),
  cue(
    'gap',
    2.5,
    'between|spacing|margins?|separat(e|ion)|closer|too (close|far|near)|(up|right|jammed|pressed|tight) against',
    '\\d+ ?(dp|px)( more| less)? (above|below|under|before|after)',
    'stuck to|glued|touch(es|ing)|butts?|collides?|(push|move|nudge|pull) (it|this|them|the \\w+)',
  ),
  cue('gap', 1, 'above|below|under(neath)?|beneath|next to|on top of'),
  cue('gap', 0.4, 'from the'),
  cue(
    'space',
    2.5,
    'space|room|air|breath*|cramped|crammed|crowd(ed|s|ing)|squeezed|squashed|squished|jammed|tight(en|er|ly)?',
    'dense|airy|packed|loose(r|n)?|whitespace|compact|align(ed|ment)?|cent(er|re)d?|centered',
  ),
];
