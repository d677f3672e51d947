import type { Facet, Side } from '../elements/element';
import { QUOTED, quotedIn } from './quotes';
import { words } from './words';

/** What a request speaks of. */
export type Noun =
  'text' | 'icon' | 'button' | 'field' | 'card' | 'row' | 'bar' | 'dialog' | 'screen';

/** What the words of a request say. They only order lines, and never hide one. */
export interface Request {
  text: string;
  /** In the order in which it names them. */
  nouns: Noun[];
  /** The one that it asks to change, and does not name only to compare with or to say where. */
  subject?: Noun;
  facets: Facet[];
  sides: Side[];
  /** It speaks of several elements alike. */
  plural: boolean;
  /** Set if it speaks of the selected state, or of the other. */
  isSelected?: boolean;
  /** The texts that it quotes. */
  quoted: string[];
}

/** After these, the rest of the sentence is the new text. */
const NEW_TEXT =
  /\b(rename\b[^.;\n]*?\b(?:to|as)|should (?:say|read)|call (?:it|this))\b[^.;,\n]*/gi;

const NOUNS: [Noun, RegExp][] = [
  [
    'text',
    words(
      'texts?|labels?|(sub)?titles?|(sub)?head(ing|line)s?|captions?|(user|file)?names?|section headers?|descriptions?|hints?|placeholder|numbers?|digits|dates?|time(stamp)?s?|prices?|amounts?|values?|counts?|words?|letters?|lines?|links?|messages?|summary|font|titel|überschrift|texto|título|texte|titre|текст*|заголов*',
      '文字|文本|标题|字|見出し|タイトル|テキスト|글자|글씨|텍스트|제목',
    ),
  ],
  [
    'icon',
    words(
      'icons?|dots|arrows?|chevrons?|images?|pictures?|photos?|logos?|thumbnails?|avatars?|covers?|glyph|symbol|illustration|icono|icône|ícone|икон*',
      '图标|图片|头像|箭头|アイコン|画像|아이콘|이미지',
    ),
  ],
  [
    'button',
    words(
      'buttons?|chips?|pills?|badges?|tags?|tabs?|fab|toggles?|switch(es)?|target|knopf|bot(ón|ones|ão|ões)|boutons?|кнопк*',
      '按钮|标签|ボタン|버튼',
    ),
  ],
  [
    'field',
    words(
      'fields?|inputs?|(search|text|address|url) ?(box|bar)|feld|campo|champ|поле',
      '输入框|搜索框|入力欄|입력',
    ),
  ],
  [
    'card',
    words(
      'cards?|tiles?|panels?|box(es)?|banners?|containers?|bubbles?|blocks?|karten?|tarjetas?|cartes?|карточ*',
      '卡片|カード|카드',
    ),
  ],
  [
    'row',
    words('rows?|items?|entry|entries|cells?|options?|zeilen?|filas?', '列表项|每一?行|項目|항목'),
  ],
  [
    'bar',
    words(
      '(?<!(search|address|url) )(app ?|tool ?|nav ?|top ?|bottom ?)?bar|header|footer|strip|leiste|barra|barre',
      '栏|バー|ヘッダー',
    ),
  ],
  ['dialog', words('dialog|sheet|popup|modal|drawer', '弹窗|对话框|ダイアログ')],
  ['screen', words('screen|page|window|bildschirm|pantalla|écran|экран*', '页面|屏幕|画面|화면')],
];

const FACETS: [Facet, RegExp][] = [
  [
    'font-weight',
    words(
      '(semi|extra)?[ -]?bold(er|ed)?|unbold|weight|heavy|heavier|thin(ner)?|regular|medium|fett*|negrit*|gras|жирн*',
      '굵|粗|细|太字|太すぎ|太く|細く',
    ),
  ],
  [
    'font-size',
    words(
      'bigger|larger|smaller|(too|so|bit|very|is) (big|large|small)|tiny|huge|size|\\d+ ?(sp|pt)',
      '大|小|字号|크|작',
    ),
  ],
  [
    'font',
    words(
      'italics?|typeface|family|monospaced?|serif|line (height|spacing)|letter[ -]spacing|underlined?|caps',
      '行距|行間',
    ),
  ],
  [
    'corners',
    words(
      'corners?|radius|round*|squar*|pill|circ*|sharp*|boxy|ecken|rund*|esquinas?|redonde*|arrondi*|скругл*',
      '圆|角|丸|모서리|둥글',
    ),
  ],
  [
    'elevation',
    words('shadows?|elevat*|flat|raised|lift|float*|schatten|sombra|ombre|тень', '影|그림자'),
  ],
  [
    'border',
    words('borders?|outlined?|stroke|rahmen|borde|bordure|borda|рамк*', '边框|描边|枠|테두리'),
  ],
  [
    'height',
    words(
      'tall(er)?|short(er)?|height|high(er)?|thick(er)?|thin(ner)?|slim*|höhe*|alto|altura|hauteur|высот*',
      '高|矮|높이',
    ),
  ],
  ['width', words('wide(r|n)?|narrow(er)?|width|breit*|ancho|ширин*', '宽|窄|幅|너비')],
  ['padding', words('inside|inner|within|internal', '内|里面|안쪽')],
  ['tint', words('colou?r|tint|faint|pale|dark(er)?|red|green|blue|gr[ae]y|white|black', '色|색')],
];

const SIDES: [Side[], RegExp][] = [
  [
    ['top'],
    words(
      'above|top|over it|before|previous|(push|move|nudge) \\w+ down|darüber|oben|arriba|encima|dessus|сверху',
      '上|위',
    ),
  ],
  [
    ['bottom'],
    words(
      'below|bottom|under(neath)?|beneath|after|following|darunter|unten|debajo|abajo|dessous|снизу',
      '下(?!。|$)|아래',
    ),
  ],
  [['start'], words('left|leading|indent*|links|izquierda|gauche|слева', '左|왼')],
  [
    ['end'],
    words(
      '(?<!sits |is |up )right(?! (up|against|on|next|under|below|above|at))|trailing|rechts|derecha|droite|справа',
      '右|오른',
    ),
  ],
  [['top', 'bottom'], words('vertical*|tall(er)?|rows|lines|stacked')],
  [
    ['start', 'end'],
    words(
      'horizontal*|sides?|sideways|beside|next to|columns|screen edges?|edges? of the screen',
      '两边|两侧',
    ),
  ],
];

const PLURAL = words(
  'these|those|them|they|each other|together|apart|(cards|rows|items|chips|buttons|tiles|tabs|entries|options|icons|fields|sections|cells|pills|tags|keys)|zwischen den|los|las|les',
  '之间|这些|这几|同士|사이|들',
);

const SELECTED = words('selected|active|current', '选中|選択中|선택된');
const UNSELECTED = words('(un|de|not |non-)selected|inactive', '未选中|非選択');

/** What comes before a noun that says only where a thing is, or what it is compared with. */
const ASIDE =
  /\b(in|on|to|as|than|against|from|into|with|like|for|under|above|below|behind|beside|match(es)?) (the|this|that|its|a|an|those|these|other|such a)( [\w-]+){0,2} $/i;

export function readRequest(comment: string): Request {
  // The new text that a request gives says nothing about what to change.
  const text = comment.replace(QUOTED, '"…"').replace(NEW_TEXT, '$1').toLowerCase();
  if (!text.trim()) return { text, nouns: [], facets: [], sides: [], plural: false, quoted: [] };
  const at = (pattern: RegExp): number => text.search(pattern);
  const named = NOUNS.filter(([, pattern]) => at(pattern) >= 0).sort((a, b) => at(a[1]) - at(b[1]));
  const ordered = withHeadFirst(named, text);
  return {
    text,
    nouns: ordered.map(([noun]) => noun),
    subject: ordered.find(([, pattern]) => !ASIDE.test(text.slice(0, at(pattern))))?.[0],
    facets: FACETS.filter(([, pattern]) => pattern.test(text)).map(([facet]) => facet),
    sides: [
      ...new Set(SIDES.filter(([, pattern]) => pattern.test(text)).flatMap(([sides]) => sides)),
    ],
    plural: PLURAL.test(text),
    isSelected: UNSELECTED.test(text) ? false : SELECTED.test(text) || undefined,
    quoted: quotedIn(comment),
  };
}

/** In "page title" and "button label", the second word is the thing. */
function withHeadFirst(named: [Noun, RegExp][], text: string): [Noun, RegExp][] {
  const [first, second, ...rest] = named;
  const [one, two] = [first?.[1].exec(text), second?.[1].exec(text)];
  if (!first || !second || !one || !two) return named;
  const between = text.slice(one.index + one[0].length, two.index);
  const overlaps = two.index < one.index + one[0].length;
  return overlaps || /^(['’]s)? ?$|^[的の]$/.test(between) ? [second, first, ...rest] : named;
}
